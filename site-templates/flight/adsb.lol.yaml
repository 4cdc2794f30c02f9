type: Flight
credit: Positions from adsb.lol, ODbL
robots: false
cacheFor: 10s
let:
  designator: { value: '{{ $match(number, /^([A-Z]{3}|..)(\d+(.*))$/).{ "code": groups[0], "digits": groups[1], "suffix": groups[2] } }}' }
  airlines: { ask: airlines, with: { code: '{{ designator.code }}' } }
  # It matches callsigns exactly. Several airlines may share a code, and some pad their numbers: KAL017.
  callsigns:
    value: '{{ [airlines[icao].($icao := icao; $distinct([0, 2, 3, 4].($icao & $pad($$.designator.digits, -($ + $length($$.designator.suffix)), "0"))))] }}'
# A position is of now, so it says nothing about another day's flight.
when: $not($exists(date)) or date = $substring($now(), 0, 10)
url: https://api.adsb.lol/v2/callsign/{{ callsigns }}
asOf: '{{ $fromMillis(reply.now) }}'
data: |
  (
    $seen := reply.ac[$trim(flight) in $$.callsigns and $exists(lat) and $exists(lon)];
    $airlineOf := function($aircraft) { $$.airlines[icao = $substring($aircraft.flight, 0, 3)][0].name };
    $seen := $seen[$not($airlineOf($) in $$.airlines.(name & " Cargo"))] ?? $seen;
    $seen ? {
      "number": number,
      /* Several values, of several aircraft, are AMBIGUOUS. */
      "airline": $seen.$airlineOf($),
      "position": $count($seen) > 1 ? { "latitude": $seen.lat, "longitude": $seen.lon } : $seen.{
        "latitude": lat,
        "longitude": lon,
        "altitude": $type(alt_baro) = "number" ? { "value": alt_baro, "unit": "FT" },
        "speed": gs.{ "value": $, "unit": "KN" },
        "onGround": $exists(alt_baro) ? alt_baro = "ground"
      }
    }
  )
examples:
  - args: { number: QF1 }
    now: 2026-05-04T09:00:00Z
    replies:
      https://raw.githubusercontent.com/vradarserver/standing-data/main/airlines/schema-01/airlines.csv: ../airline/examples/vrs.csv
      https://api.adsb.lol/v2/callsign/QFA1,QFA01,QFA001,QFA0001: examples/adsb.lol.json
    expect:
      position: { latitude: 1.3571, longitude: 103.9884, altitude: null, speed: { value: 0, unit: KN }, onGround: true }
