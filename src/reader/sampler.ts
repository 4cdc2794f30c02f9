import type { PageInput } from '../page/page.js';

const HEAD = `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" 'a.dtd'>\r\n<html lang=en><head>
<meta charset="utf-8"><meta property="og:title" content="Café &amp; “bar”"><base href="/"><title>A &amp; b — c</title>
<link rel=icon href=a><!-- a - b -- c --><noscript><img src=a></noscript>
<script>if (a<b) write("<b>é</b><!-- <script></script> -->")</script>
<script type="application/ld+json">{"@graph":[{"@type":["A"],"@id":"a","b":{"@id":"a"},"c":[1.5,"é&amp;",null]}]}</script>
<style media="screen">/* “a” */ @import "a"; @font-face{src:url(a)} @keyframes a{to{top:0}} @supports (a:b){.a{color:red}}
@media (min-width:40.5em) and (max-width:2000px){.a,.b>p,#c,.none{font-size:1.1rem;font-weight:700;margin:0 4px}}
@media print{p{display:none}} .a.b{float:left;width:33.3%} .b .a,#c b,ul li{padding-left:1em;font:bold 12px/1 a}
.a:hover,.a:not(.b,.c)+i,[lang] .b>u:first-child,a[href^="x"]{display:inline-block!important} .md\\:flex{order:2}
.g{display:grid;grid-template-columns:1fr 2fr 100px} .g>p{grid-column:span 2;text-decoration:line-through}
.p{position:absolute;left:10.5px;top:20px;white-space:pre-line;visibility:visible;vertical-align:super;.q{top:0}}
</style></head>\n<body class="page">`;

const BODY = `<header role=banner class="siteHeader_1 a"><nav id=c aria-label="Main menu"><ul class="menu d-flex flex-wrap">
<li class="a b is-active"><a href="#d">One</a><a href='/?a=1&b=2&amp;c'>Two</a><li><a title=Three></a><b>3</b></ul></nav></header>
<div class="top-nav"><a href=a>Up</a></div><div class=header><a href=a>A</a></div><div class="sidebar ad-title">Side</div>
<main><h1 class="text-xl md:flex">A “title”&nbsp;&#8212; &#x41; & more</h1><h2>Café</h2><div role=heading aria-level=3>B</div>
<section class=b itemscope itemtype="https://a.example/A"><p itemprop="a b">Some  <b>bold</b><i>, <u>x</u></i>\ttext <img alt=Icon src=a> — more<br/>
<span class=a>$</span><span class=b>5</span><sup>99</sup><s>6</s><font size=+1>a</font><small>b</small> 1 < 2<p>Next</p></p>
<meta itemprop=c content=d><a itemprop=url href=a><div itemprop=e itemscope>Card</div></a></section><hr>
<div class="row"><div class="col-md-4 order-2">A</div> <div class="col w-1/2">B</div><div></div><p class=col>C</p></div>
<div class="flex flex-row-reverse"><span>$</span><span>5</span></div><div class="flex flex-row-reverse">a<p>b<p>c</div>
<div class="flex flex-col"><p>a</p>b</div><div class=g><p>a</p><i>b</i>c</div><span class=inline-flex>a<b>b</b></span>
<div><div class=p>a\nb</div><div class=p>c</div></div><p class="a b">a</p><p class="a b" style="width:90px;font-size:9pt">b</p>c
<div id=d class="tab-pane hidden">Tab</div><div hidden id=e><p><b>Never</b></p></div><span style="display:none">x</span>
<div class="collapse show invisible">a</div><details><summary>More</summary>Less</details><dialog>a</dialog>
<table align=left width="50%"> <caption>A</caption><colgroup><col></colgroup><thead><tr><th colspan=3>A<br>b</th></tr></thead>
<tbody><tr> <td rowspan="2">1</td><td><table><tr><td>2<td></table></td></tr><tr><td>3<td>4</tr></tbody>stray<form></table></form>
<div role=table><div role=row><span role=cell>a</span></div></div><dl><dt>A</dt><dd>B</dd><dt>C<dd></dl><ol><li><p>a</li></ol>
<form action=a><label for=a>A</label><input name=a value="b" disabled><input type=hidden><button type=submit>Go</button>
<select><optgroup><option selected>a</option></optgroup> <option>b</select><textarea>\na</textarea></form>
<svg viewBox="0 0 1 1" aria-label=Star> <title>a</title><g><path d="M0"/><use xlink:href="#a"></use></g></svg><svg><title>b</title></svg>
<picture><source srcset=a><img srcset="a 1x" alt="É"></picture><iframe src=a></iframe><template><p>a</p></template>
<my-card data-testid="aCard"><DIV CLASS = "a\nb">a</DIV></my-card><b><p>mis</b>nested</p><p><em>a</p>b</em></span>
<ruby>a<rt>b</ruby><nobr>a</nobr><object><param></object><h4><a>a<a>b</a></h5><!><?a></br><i></i ></x>
<table><tr><script></script><td><p>a</td></div></tr><!-- a --></table><svg><g><a></g></svg><svg><p>a</svg><body a>
<div hidden><h1>a</h1></div><p>&#x1F600;&copy &notit; &a;<a href='&#38;&quot;é'>a<sup>[1]</sup></a>
<pre>a\tb  c\nd</pre><center>a</center><!-- b --><script>a</script><style></style><noscript>a</noscript></main>
<aside>a</aside><footer class=footer><a href=a>End</a></footer>`;

/** The engine only starts to note what a function meets once that has been called several times. */
const COPIES = 4;

/** A small page with a little of every kind of markup. */
export const SAMPLER: PageInput = {
  body: Buffer.from(`${HEAD}${BODY.repeat(COPIES)}</body>\n</html>\n`),
  url: 'https://a.example/',
  contentType: 'text/html; charset=utf-8',
};
