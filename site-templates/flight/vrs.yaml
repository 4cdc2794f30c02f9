type: Flight
credit: Virtual Radar Server standing data, CC0
# Its route counts only when no other source gives one.
fallback: true
trust: 0.6
robots: false
cacheFor: 1d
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
url: https://vrs-standing-data.adsb.lol/routes/{{ $substring(item.callsign, 0, 2) }}/{{ item.callsign }}.json
data: |
  (
    $stops := reply._airports.{ "airport": iata, "city": location };
    $count($stops) > 1 ? {
      "number": number,
      "airline": item.airline,
      "legs": [1..$count($stops) - 1].($i := $; { "departure": $stops[$i - 1], "arrival": $stops[$i] })
    }
  )
examples:
  - args: { number: QF1 }
    replies:
      https://raw.githubusercontent.com/vradarserver/standing-data/main/airlines/schema-01/airlines.csv: ../airline/examples/vrs.csv
      https://vrs-standing-data.adsb.lol/routes/QF/QFA1.json: examples/vrs.json
    expect:
      airline: Qantas
      legs:
        - { departure: { airport: SYD, city: Sydney }, arrival: { airport: SIN } }
        - { departure: { airport: SIN }, arrival: { airport: LHR, city: London } }
