import fc from 'fast-check';

const TAGS = `a b i p div span table tr td th thead caption ul li dl dt dd h1 pre br img select option input button
  form details summary svg title script style textarea template nav header footer main font sup x-card`.split(/\s+/);

const ATTRIBUTES = [
  ' class=row',
  ' class="d-flex flex-wrap"',
  " class='col-md-6'",
  ' class="grid-cols-3 hidden tab"',
  ' style="float:left;width:40%"',
  ' style="display:grid;grid-template-columns:repeat(0,1fr) 0fr"',
  ' style="display:table-cell"',
  ' style="font-size:1e9px;width:.%"',
  ' role=row',
  ' role=table',
  ' COLSPAN=3',
  ' rowspan=0',
  ' rowspan=-2',
  ' hidden',
  ' alt="a &amp; b"',
  ' aria-label=stars',
  ' value=7',
  ' itemscope itemref=a',
  ' id=a itemprop=name',
  ' type=application/ld+json',
  ' a="<script>"',
  ' =',
  '/',
];

const SCRAPS = [
  ...`< > </ <! <!-- --> -- - " ' = & &amp; &nbsp; &#x1F600; &#10; <![CDATA[ ]]> <?x <!doctype 😀 é word 12 $ : { } [ ] , \\`.split(
    ' ',
  ),
  ...[' ', '  ', '\n', '\r\n', '\t', '\u00ad', '\u200b', '.row>p{display:none}', '@media{', '{"@type":"Book","a":'],
];

const tag = fc.constantFrom(...TAGS);
const opening = fc
  .tuple(tag, fc.array(fc.constantFrom(...ATTRIBUTES), { maxLength: 2 }))
  .map(([name, attributes]) => `<${name}${attributes.join('')}>`);
const scrap = fc.constantFrom(...SCRAPS);

/** Markup that is wrong in every way that a parser or a renderer has to put up with. */
export const tagSoup = fc
  .array(
    fc.oneof(
      opening,
      opening,
      tag.map((name) => `</${name}>`),
      scrap,
      scrap,
      fc.constant('text'),
    ),
    { maxLength: 60, size: 'max' },
  )
  .map((parts) => parts.join(''));
