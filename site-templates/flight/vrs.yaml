type: Flight
credit: Virtual Radar Server standing data, CC0
# Its route counts only when no other source gives one.
fallback: true
trust: 0.6
robots: false
cacheFor: 1d
let:
  designator: { value: '{{ $match(number, /^([A-Z]{3}|..)(.+)$/).{ "code": groups[0], "digits": groups[1] } }}' }
  airlines: { ask: airlines, with: { code: '{{ designator.code }}' } }
# Several airlines may share a code, so the callsign of each is tried.
each: 'airlines[icao].{ "callsign": icao & $$.designator.digits, "airline": name }'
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
