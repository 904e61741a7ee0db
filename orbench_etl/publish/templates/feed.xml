<?xml version="1.0" encoding="utf-8"?>
{# Feed readers refuse very large entries. #}
{% set CHANGES_SHOWN = 200 %}
{% set title = (tracked[0].name if tracked else "Benchmark") ~ " scores" %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:orbench-etl:changes{{ ":demo" if demo }}</id>
  <title>{{ title }}: changes{{ " (demo data)" if demo }}</title>
  <subtitle>{{ DEMO_NOTICE if demo else "Each difference from the previous release, with its cause." }}</subtitle>
  <updated>{{ edition.created_at | text }}</updated>
  <author><name>{{ title }}</name></author>
  <link rel="self" href="{{ address.FEED }}"/>
  <link rel="alternate" type="text/html" href="{{ address.CHANGES_PAGE }}"/>
  {% for each in history %}
  <entry>
    <id>{{ each.urn }}</id>
    <title>Release {{ each.release }}: {{ each.changes | in_brief }}{{ " (demo data)" if demo }}</title>
    <updated>{{ each.created_at | text }}</updated>
    <link rel="alternate" type="text/html" href="{{ address.CHANGES_PAGE }}#{{ each.release }}"/>
    {% for cause in each.changes | map(attribute="cause") | unique | sort %}
    <category term="{{ cause }}"/>
    {% endfor %}
    <content type="xhtml">
      <div xmlns="http://www.w3.org/1999/xhtml">
        <ul>
          {% for change in each.changes[:CHANGES_SHOWN] %}
          <li>{{ change.summary }} Cause: {{ change.cause }}.</li>
          {% endfor %}
        </ul>
        {% if each.changes | length > CHANGES_SHOWN %}
        <p>The release’s change list has {{ each.changes | length - CHANGES_SHOWN }} more.</p>
        {% endif %}
      </div>
    </content>
  </entry>
  {% endfor %}
</feed>
