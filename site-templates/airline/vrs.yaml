type: Airline
credit: Virtual Radar Server standing data, CC0
robots: false
cacheFor: 21d
url: https://raw.githubusercontent.com/vradarserver/standing-data/main/airlines/schema-01/airlines.csv
data: |
  (
    $code := $uppercase($trim(code));
    $rows := $length($code) = 3 ? reply[ICAO = $code] : $code ? reply[IATA = $code];
    /* A passenger airline comes before the freight airline that shares its code. */
    $rows^($contains(Name, "Cargo") ? 1 : 0).{ "name": Name, "iata": IATA, "icao": ICAO }
  )
examples:
  - args: { code: lh }
    replies:
      https://raw.githubusercontent.com/vradarserver/standing-data/main/airlines/schema-01/airlines.csv:
        { file: examples/vrs.csv, contentType: text/plain }
    expect: [{ name: Lufthansa, iata: LH, icao: DLH }, { name: Lufthansa Cargo, icao: GEC }]
