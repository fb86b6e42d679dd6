<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Sample café</title>
  <link href="https://example.com/"/>
  <entry>
    <link rel="replies" href="https://example.com/soup/comments"/>
    <link rel="alternate" type="text/html" href="https://example.com/soup?a=1&amp;b=2"/>
    <published>2024-03-05T10:00:00Z</published>
    <source><link href="https://example.com/other"/><updated>2020-01-01T00:00:00Z</updated></source>
  </entry>
  <entry>
    <link href="/crêpes"/>
    <updated>2024-03-06T11:00:00+01:00</updated>
    <published>2024-03-01T10:00:00Z</published>
  </entry>
</feed>
