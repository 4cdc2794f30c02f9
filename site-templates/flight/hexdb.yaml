type: Flight
credit: Routes from hexdb.io
# A route is what the flight usually flies. An airport's own board knows better.
trust: 0.8
robots: false
cacheFor: 5m
let:
  designator: { value: '{{ $match(number, /^([A-Z]{3}|..)(.+)$/).{ "code": groups[0], "digits": groups[1] } }}' }
  airlines: { ask: airlines, with: { code: '{{ designator.code }}' } }
# Several airlines may share a code, so the callsign of each is tried.
each: 'airlines[icao].{ "callsign": icao & $$.designator.digits, "airline": name }'
url: https://hexdb.io/api/v2/routes/{{ item.callsign }}
data: |
  (
    $stops := reply.(airports ?: [origin, destination]);
    $count($stops) > 1 ? {
      "number": number,
      "airline": item.airline,
      "legs": [1..$count($stops) - 1].($i := $; {
        "departure": { "airport": $stops[$i - 1].iata },
        "arrival": { "airport": $stops[$i].iata }
      })
    }
  )
examples:
  - args: { number: LH 0454 }
    replies:
      https://raw.githubusercontent.com/vradarserver/standing-data/main/airlines/schema-01/airlines.csv: ../airline/examples/vrs.csv
      https://hexdb.io/api/v2/routes/DLH454: examples/hexdb.json
      https://hexdb.io/api/v2/routes/GEC454: { file: examples/hexdb-unknown.json, status: 404 }
    expect: { number: LH454, airline: Lufthansa, legs: [{ departure: { airport: FRA }, arrival: { airport: SFO } }] }
