<rss><item><title>a</title><description><![CDATA[<p>I <3 <a href="x">it</a><br />a<b and c>d<!-- x --></p>]]></description></item></rss>
