import { describe, expect, it } from 'vitest';
import { evaluatePath, generalizePaths, generatePath } from '../../src/lpath/library.js';

// The table has the shape of the one in the LPath paper, ornament for ornament, and is the page's third.
const page = `<table><tr><td>Home</td></tr></table><table><caption>Dinghies</caption><tr><td>9 lbs</td></tr></table>
<table>
  <caption><b>Small Work Boats</b></caption>
  <tr><th>Name</th><th>Tank</th><th>Weight</th><th>Price</th></tr>
  <tr><td>Harbour Otter</td><td><center><font color="gray">40.5 l</font></center></td>
      <td><b>1810 lbs, 821 kg</b></td><td><font color="gray"><b>$18,900</b></font></td></tr>
  <tr><td><center>Marsh Heron</center></td><td><b><font color="gray"><center>52.0 l</center></font></b></td>
      <td>2205 lbs, 1000 kg</td><td><b><font color="gray">$24,000</font></b></td></tr>
  <tr><td><b>Reed Skiff</b></td><td><font color="gray"><center>18.2 l</center></font></td>
      <td>640 lbs, 290 kg</td><td><b><font color="black">7,450</font></b></td></tr>
</table>`;

describe("the paper's paths", () => {
  it.each([
    ['/TABLE[2]/TR[1]/TD[2]/TEXT/STR()', '1810 lbs, 821 kg'],
    ['/TABLE(CAPTION/TEXT/STR("Small Work Boats"))/TR[1]/TD[2]/TEXT/STR()', '1810 lbs, 821 kg'],
    ['/TABLE[2]/TR[1]/TD[^TABLE/TR[0]/TH[?]/TEXT/STR("Weight")]/TEXT/STR()', '1810 lbs, 821 kg'],
    ['/TABLE[2]/(!FONT)$CENTER/TEXT/STR()', '40.5 l'],
    ['/TABLE[2]/TEXT/MESR(POSTFIX/STR("lbs"))[1]/NUMB/STR()', '2205'],
    ['/TABLE[2]/TR[%DELTA%]/TD[1]/TEXT/STR()', ['40.5 l', '52.0 l', '18.2 l']],
    ['/TABLE[2]/TR[%ROW%]/TD[2]/i$TEXT/STR()', ['1810 lbs, 821 kg', '2205 lbs, 1000 kg', '640 lbs, 290 kg']],
    ['/TABLE[2]/TR[%DELTA%]/TD(B|FONT)/i$CENTER/TEXT/STR()', ['52.0 l', '18.2 l']],
    ['/TABLE[2]/TR[%DELTA%]/TD/(CENTER|B)i$TEXT/STR()', ['Harbour Otter', 'Marsh Heron', 'Reed Skiff']],
  ])('%s', (path, expected) => {
    expect(evaluatePath(path, page)).toEqual(expected);
  });

  it("generates the wizard's path for a cell", () => {
    expect(generatePath('/TD(STR("1810 lbs"))', page)).toBe('/TABLE[2]/TR[1]/TD[2]/TEXT/STR()');
  });
});

describe("the paper's generalisations", () => {
  it.each([
    ['a differing index', 'TR[1]/TD[1]/TEXT', 'TR[2]/TD[1]/TEXT', 'TR[%DELTA%]/TD[1]/TEXT'],
    ['ornaments and descent', 'TR[1]/TD[2]/B/TEXT', 'TR[2]/TD[2]/TEXT', 'TR[%DELTA%]/TD[2]/i$TEXT'],
    [
      'joined conditions',
      'TR[2]/TD(B)/i$CENTER/TEXT',
      'TR[3]/TD(FONT)/i$CENTER/TEXT',
      'TR[%DELTA%]/TD(B|FONT)/i$CENTER/TEXT',
    ],
    ['a gate', 'TR[2]/TD/CENTER/i$TEXT', 'TR[3]/TD/B/i$TEXT', 'TR[%DELTA%]/TD/(CENTER|B)i$TEXT'],
  ])('%s', (_rule, first, second, expected) => {
    const whole = (middle) => `/TABLE[2]/${middle}/STR()`;
    expect(generalizePaths([whole(first), whole(second)])).toBe(whole(expected));
    expect(generalizePaths([whole(first), whole(second)], page)).toBe(whole(expected));
  });
});
