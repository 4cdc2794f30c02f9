type: Flight
credit: Flydata fra Avinor
robots: false
# Avinor asks that it is polled every three minutes at most.
cacheFor: 3m
let:
  designator: { value: '{{ $match(number, /^([A-Z]{3}|..)(.+)$/).{ "code": groups[0], "digits": groups[1] } }}' }
  airlines: { ask: airlines, with: { code: '{{ designator.code }}' }, optional: true, timeout: 3s }
  # The feed is by airport. The route tells which to ask; without one it is Oslo, which most flights touch.
  route:
    url: https://hexdb.io/api/v2/routes/{{ airlines[icao][0].(icao & $$.designator.digits) }}
    optional: true
    timeout: 3s
  airports:
    value: '{{ [route.airports ? $distinct(route.airports[country_code in ["NO", "SJ"]].iata)^($ = "OSL" ? 0 : 1) : "OSL"] }}'
  otherEnd: { url: 'https://asrv.avinor.no/XmlFeed/v1.0?airport={{ airports[1] }}&TimeFrom=24&TimeTo=48', optional: true }
when: $count(airports) > 0
url: https://asrv.avinor.no/XmlFeed/v1.0?airport={{ airports[0] }}&TimeFrom=24&TimeTo=48
timezone: Europe/Oslo
asOf: '{{ reply.airport.flights.lastUpdate }}'
data: |
  (
    $numbers := [number, airlines[iata].(iata & $$.designator.digits)];
    $rows := [reply, otherEnd].airport.($here := name; flights.flight
      [$replace(flight_id, /^([A-Z]{3}|..)\s*0*/, "$1") in $numbers]
      .(
        /* <airport> is the far end of the flight, and any stops on the way lie between. */
        $stops := $split(via_airport ?: airport, ",");
        $late := delayed = "Y" or (status.code = "E" and $toMillis(status.time) - $toMillis(schedule_time) >= 15 * 60000);
        {
          "from": arr_dep = "D" ? $here : $stops[-1],
          "to": arr_dep = "D" ? $stops[0] : $here,
          "departs": arr_dep = "D",
          "at": $toMillis(schedule_time),
          "date": $moment(schedule_time, "Europe/Oslo").date,
          /* <delayed> stays after a flight has left. */
          "status": $lookup({ "A": "ARRIVED", "C": "CANCELLED", "D": "IN_FLIGHT" }, status.code & "") ?? ($late ? "DELAYED" : "SCHEDULED"),
          "stop": {
            "gate": gate,
            "scheduled": schedule_time,
            "estimated": status[code = "E"].time,
            "actual": status[code in ["A", "D"]].time
          }
        }
      )
    )^(at);
    $today := $moment($now(), "Europe/Oslo").date;
    $date := date ?? ($today in $rows.date ? $today : ($rows^($abs(at - $millis())))[0].date);
    /* Where both ends are known, an arrival belongs to the departure before it, even after midnight. */
    $legs := $rows[date = $date and (departs or $not(from in $rows[departs].from))];
    $legs ? {
      "number": number,
      "legs": $legs.(
        $row := $;
        $start := departs ? $row;
        $end := departs ? $rows[$not(departs) and from = $row.from and at > $row.at and at - $row.at < 43200000][0] : $row;
        {
          "status": $end.status in ["ARRIVED", "CANCELLED"] ? $end.status : status,
          "departure": $merge([{ "airport": from }, $start.stop]),
          "arrival": $merge([{ "airport": to }, $end.stop])
        }
      )
    }
  )
examples:
  - args: { number: DY60 }
    now: 2026-05-04T09:00:00Z
    replies: { 'https://asrv.avinor.no/XmlFeed/v1.0?airport=OSL': examples/avinor.xml }
    expect:
      legs:
        - status: IN_FLIGHT
          departure: { airport: OSL, gate: A4, scheduled: { time: '10:00' }, actual: { time: '10:41' } }
          arrival: { airport: TOS, scheduled: null }
