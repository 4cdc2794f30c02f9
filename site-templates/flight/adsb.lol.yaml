type: Flight
credit: Positions from adsb.lol, ODbL
robots: false
cacheFor: 10s
let:
  designator: { value: '{{ $match(number, /^([A-Z]{3}|..)(.+)$/).{ "code": groups[0], "digits": groups[1] } }}' }
  airlines: { ask: airlines, with: { code: '{{ designator.code }}' } }
# A position is of now, so it says nothing about another day's flight.
when: $not($exists(date)) or date = $substring($now(), 0, 10)
# Several airlines may share a code, so the callsign of each is tried.
each: 'airlines[icao].{ "callsign": icao & $$.designator.digits, "airline": name }'
url: https://api.adsb.lol/v2/callsign/{{ item.callsign }}
asOf: '{{ $fromMillis(reply.now) }}'
data: |
  reply.ac[$trim(flight) = $$.item.callsign and $exists(lat) and $exists(lon)].{
    "number": $$.number,
    "airline": $$.item.airline,
    "position": {
      "latitude": lat,
      "longitude": lon,
      "altitude": $type(alt_baro) = "number" ? { "value": alt_baro, "unit": "FT" },
      "speed": gs.{ "value": $, "unit": "KN" },
      "onGround": $exists(alt_baro) ? alt_baro = "ground"
    }
  }
examples:
  - args: { number: QF1 }
    now: 2026-05-04T09:00:00Z
    replies:
      https://raw.githubusercontent.com/vradarserver/standing-data/main/airlines/schema-01/airlines.csv: ../airline/examples/vrs.csv
      https://api.adsb.lol/v2/callsign/QFA1: examples/adsb.lol.json
    expect:
      position: { latitude: 1.3571, longitude: 103.9884, altitude: null, speed: { value: 0, unit: KN }, onGround: true }
