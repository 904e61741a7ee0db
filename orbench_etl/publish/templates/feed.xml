<?xml version="1.0" encoding="utf-8"?>
{# Feed readers refuse very large entries. #}
{% set LINES_SHOWN = 200 %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:orbench-etl:changes{{ ":demo" if site.demo }}</id>
  <title>{{ site.title }} scores: changes{{ " (demo data)" if site.demo }}</title>
  <subtitle>{{ DEMO_NOTICE if site.demo else "Each difference from the previous release, with its cause." }}</subtitle>
  <updated>{{ made | text }}</updated>
  <author><name>{{ site.title }} scores</name></author>
  <link rel="self" href="{{ site.absolute(address.FEED) }}"/>
  <link rel="alternate" type="text/html" href="{{ site.absolute(address.CHANGES_PAGE) }}"/>
  {% for entry, found in entries %}
  {% set lines = found or [] %}
  <entry>
    <id>{{ entry.urn }}</id>
    <title>{{ entry.title }}: {{ entry.brief }}{{ " (demo data)" if site.demo }}</title>
    <updated>{{ entry.at | text }}</updated>
    <link rel="alternate" type="text/html" href="{{ site.absolute(address.CHANGES_PAGE) }}#{{ entry.id }}"/>
    {% for cause in lines | map(attribute="cause") | unique | sort %}
    <category term="{{ cause }}"/>
    {% endfor %}
    <content type="xhtml">
      <div xmlns="http://www.w3.org/1999/xhtml">
        <ul>
          {% for line in lines[:LINES_SHOWN] %}
          <li>{{ line.text }} Cause: {{ line.cause }}.{% if line.link %} <a href="{{ site.absolute(line.link) }}">{{ "Document" if line.item == "document" else "Page" if line.item == "benchmark" else "Evidence" }}</a>{% endif %}</li>
          {% endfor %}
        </ul>
        {% if lines | length > LINES_SHOWN %}
        <p>The page of changes has {{ lines | length - LINES_SHOWN }} more.</p>
        {% endif %}
      </div>
    </content>
  </entry>
  {% endfor %}
</feed>
