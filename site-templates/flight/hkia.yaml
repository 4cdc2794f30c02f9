type: Flight
credit: Hong Kong International Airport
robots: false
cacheFor: 2m
let:
  today: { value: '{{ $moment($now(), "Asia/Hong_Kong").date }}' }
  day: { value: '{{ date ?? today }}' }
  daysAhead: { value: '{{ ($toMillis(day) - $toMillis(today)) / 86400000 }}' }
# It answers 400 for any other day.
when: daysAhead >= -91 and daysAhead <= 14
url: https://www.hongkongairport.com/flightinfo-rest/rest/flights/past
params: { date: '{{ day }}', lang: en, cargo: false, arrival: false }
timezone: Asia/Hong_Kong
asOf: '{{ reply[-1].lastUpdatedTime }}'
data: |
  (
    /* Codeshares share a row, and "BA 032" is BA32, or BAW32. */
    $isAsked := function($flight) {
      $flight.($digits := $replace(no, /^\S+\s+0*/, ""); $$.number in [$substringBefore(no, " ") & $digits, airline & $digits])
    };
    $rows := reply.($date := date; list[flight[$isAsked($)]].$merge([$, { "date": $date }]));
    /* Late flights of the day before are listed too. They count only when no date was asked for and today has none. */
    $row := ($rows[date = $$.day] ?? ($exists(date) ? [] : $rows))[0];
    $row.(
      $scheduled := date & "T" & time;
      $said := $match(status, /(\d\d:\d\d)(?: \((\d\d)\/(\d\d)\/(\d{4})\))?/).groups;
      $time := $said ? ($said[3] ? $said[3] & "-" & $said[2] & "-" & $said[1] : date) & "T" & $said[0];
      $status := $lowercase(status & "");
      $estimated := $contains($status, /^est/) ? $time;
      $stops := destination.{ "airport": $ };
      {
        "number": $$.number,
        "legs": [
          {
            "status": $contains($status, /^dep/) ? "IN_FLIGHT"
              : $contains($status, "cancel") ? "CANCELLED"
              : $contains($status, "delay") or $estimated > $scheduled ? "DELAYED"
              : $contains($status, /^(boarding|final call|gate closed)$/) ? "BOARDING"
              : $contains($status, /^($|est|boarding soon)/) ? "SCHEDULED",
            "departure": {
              "airport": "HKG", "city": "Hong Kong", "terminal": terminal, "gate": gate,
              "scheduled": $scheduled, "estimated": $estimated, "actual": $contains($status, /^dep/) ? $time
            },
            "arrival": $stops[0]
          },
          [1..$count($stops) - 1].($i := $; { "departure": $stops[$i - 1], "arrival": $stops[$i] })
        ]
      }
    )
  )
examples:
  - args: { number: QF88 }
    now: 2026-05-04T15:00:00Z
    replies: { 'https://www.hongkongairport.com/flightinfo-rest/rest/flights/past?date=2026-05-04': examples/hkia.json }
    expect:
      legs:
        - status: DELAYED
          departure: { airport: HKG, gate: '31', scheduled: { time: '23:40' }, estimated: { instant: '2026-05-05T00:25:00+08:00' } }
          arrival: { airport: CNS }
        - { departure: { airport: CNS }, arrival: { airport: SYD } }
