<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <url>
    <image:image><image:loc>https://example.com/soup.jpg</image:loc></image:image>
    <xhtml:link rel="alternate" hreflang="fr" href="https://example.com/soupe"/>
    <loc>https://example.com/soup?a=1&amp;b=2</loc>
    <lastmod>2024-03-05T10:00:00+00:00</lastmod>
  </url>
  <url>
    <loc>https://example.com/crêpes</loc>
    <lastmod>2024-03-06T10:00Z</lastmod>
  </url>
</urlset>
