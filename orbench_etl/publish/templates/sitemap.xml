<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {% for name in names %}
  <url><loc>{{ site.canonical(name) }}</loc></url>
  {% endfor %}
</urlset>
