import { describe, expect, it } from 'vitest';
import { agree, find, from, read, typeNamed } from './read.js';

const printed = (name, text, more = {}) => read(name, text, more).map(typeNamed(name).print).join('; ');

describe('measures', () => {
  it.each([
    ['Temperature', '75 F, 23 C', '75 F; 23 C'],
    ['Temperature', '−3.5°C', '-3.5 C'],
    ['Temperature', '75°', '75'],
    ['Temperature', '80/60°F', '80 F; 60 F'],
    ['Temperature', '5 cm, 3 mph, 54%', ''],
    ['Temperature', '71° Fair', '71'],
    ['Temperature', '20 degrees Celsius', '20 C'],
    ['Speed', 'E at 3 mph (4 kph)', '3 MPH; 4 KMH'],
    ['Speed', '4 m/s', '4 MPS'],
    ['Speed', '12kt', '12 KN'],
    ['Pressure', '29.85 in. (1010 hPa)', '29.85 INHG; 1010 HPA'],
    ['Pressure', '101.3 kPa', '1013 HPA'],
    ['Pressure', '1,013 mb', '1013 HPA'],
    ['Pressure', '30.05"', '30.05 INHG'],
    ['Length', `5'11"`, '71 IN'],
    ['Length', '6 ft 2 in (1.88 m)', '74 IN; 1.88 M'],
    ['Length', '90 km/h', ''],
    ['Length', '40 m²', ''],
    ['Length', '10 miles', '10 MI'],
    ['Mass', '1 lb 4 oz', '20 OZ'],
    ['Mass', '500 mg', '0.5 G'],
    ['Mass', '220 lbs.', '220 LB'],
    ['Mass', '1/2 kg', '0.5 KG'],
    ['Duration', '2½ hours', '2.5 H'],
    ['Duration', '1 hr. 30 mins', '90 MIN'],
    ['Duration', '1h30', '90 MIN'],
    ['Duration', '1h 5m 10s', '3910 S'],
    ['Duration', '1 Stunde und 15 Minuten', '75 MIN'],
    ['Duration', '1 day 2 hours', '26 H'],
    ['Duration', 'PT1H30M', '90 MIN'],
    ['Duration', 'P0Y0M0DT0H35M0.000S', '35 MIN'],
    ['Duration', 'P1M', ''],
    ['Duration', '1:02:03', '3723 S'],
    ['Duration', 'half an hour', '30 MIN'],
    ['Duration', '1 hr 30', '90 MIN'],
    ['Duration', 'two hours', '2 H'],
    ['Duration', '1 hour hr 5 minutes mins', '65 MIN'],
    ['Duration', 'quick', ''],
    ['Duration', '6:11 pm', ''],
    ['Duration', '10 min 20 min', '10 MIN; 20 MIN'],
  ])('%s reads %s', (name, text, measures) => expect(printed(name, text)).toBe(measures));

  it("takes the field's unit only where the page prints none", () => {
    expect(printed('Temperature', '75°', { unit: 'F' })).toBe('75 F');
    expect(printed('Temperature', '23 °C', { unit: 'F' })).toBe('23 C');
  });

  it('trusts a bare number less than one with its unit', () => {
    expect(find('Temperature', 'High near 91.')).toMatchObject([{ value: { value: 91, unit: null }, fit: 0.3 }]);
  });

  it.each([
    ['Temperature', 'wmoUnit:degC', 'C'],
    ['Temperature', '°F', 'F'],
    ['Temperature', 'celsius', 'C'],
    ['Speed', 'wmoUnit:km_h-1', 'KMH'],
    ['Speed', 'km/h', 'KMH'],
    ['Speed', 'mp/h', 'MPH'],
    ['Speed', 'wmoUnit:m_s-1', 'MPS'],
    ['Pressure', 'wmoUnit:Pa', 'PA'],
    ['Mass', 'KGM', 'KG'],
    ['Length', 'ft', 'FT'],
  ])('%s knows the unit %s', (name, written, unit) =>
    expect(from(name, { value: '12', unit: written })).toEqual({ value: 12, unit }),
  );

  it('refuses a missing value and a unit of another kind', () => {
    expect(from('Temperature', { value: null, unit: 'C' })).toBeNull();
    expect(from('Temperature', { unit: 'C' })).toBeNull();
    expect(from('Temperature', { value: 5, unit: 'km/h' })).toBeNull();
  });

  it.each([
    ['Temperature', '75 F', '24 C', true],
    ['Temperature', '75 F', '23.9 C', true],
    ['Temperature', '75 F', '26 C', false],
    ['Temperature', '75 F', '76 F', false],
    ['Speed', '10 mph', '16 km/h', true],
    ['Pressure', '29.85 inHg', '1011 hPa', true],
    ['Mass', '1 kg', '600 g', false],
    ['Duration', '1 h', '60 min', true],
    ['Duration', '1 h', '65 min', false],
  ])('%s: %s against %s is %s', (name, a, b, same) => expect(agree(name, a, b)).toBe(same));

  it("measures a tolerance in the field's unit", () => {
    expect(agree('Temperature', '20 C', '22 C', 3)).toBe(true);
    expect(agree('Temperature', '20 C', '22 C', 3, 'F')).toBe(false);
  });

  it('converts', () => expect(typeNamed('Temperature').output.convert(212, 'F', 'C')).toBe(100));
});
