<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom">
  <channel>
    <title>Sample café</title>
    <link>https://example.com/</link>
    <atom:link href="https://example.com/feed" rel="self"/>
    <item>
      <title>Soup &amp; bread</title>
      <link>https://example.com/soup?a=1&amp;b=2</link>
      <atom:link href="" rel="self"/>
      <pubDate>Tue, 05 Mar 2024 10:00:00 +0000</pubDate>
      <description><![CDATA[<p>See <a href="https://example.com/other">this</a>.</p>]]></description>
    </item>
    <item>
      <title>Crêpes</title>
      <link>https://example.com/crêpes</link>
      <pubDate>Wed, 06 Mar 2024 10:00:00 +0000</pubDate>
    </item>
  </channel>
</rss>
