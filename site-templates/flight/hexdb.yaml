type: Flight
credit: Routes from hexdb.io
# A route is what the flight usually flies. An airport's own board knows better.
trust: 0.8
robots: false
cacheFor: 5m
let:
  designator: { value: '{{ $match(number, /^([A-Z]{3}|..)(\d+(.*))$/).{ "code": groups[0], "digits": groups[1], "suffix": groups[2] } }}' }
  airlines: { ask: airlines, with: { code: '{{ designator.code }}' } }
  # Where unrelated airlines have held the code, the one that is flying under this number holds it now.
  rivals: { value: '{{ $count(airlines[icao and $not(name in $$.airlines.(name & " Cargo"))]) > 1 }}' }
  callsigns:
    value: '{{ rivals ? [airlines[icao].($icao := icao; $distinct([0, 2, 3, 4].($icao & $pad($$.designator.digits, -($ + $length($$.designator.suffix)), "0"))))] }}'
  flying: { url: 'https://api.adsb.lol/v2/callsign/{{ callsigns }}', optional: true, timeout: 3s }
each: |
  (
    $holders := airlines[icao in $$.flying.ac[$trim(flight) in $$.callsigns].$substring(flight, 0, 3)] ?? airlines[icao];
    $holders.{ "callsign": icao & $$.designator.digits, "airline": name }
  )
# An airline comes before its own freight arm. Any other routes that conflict are AMBIGUOUS.
prefer: 'item.airline in airlines.(name & " Cargo") ? 0 : 1'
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
