type: Weather
credit: Data from MET Norway, CC BY 4.0
robots: false
rate: 20/s
needsContact: true
let:
  place: { ask: place, with: { name: '{{ location }}' } }
url: https://api.met.no/weatherapi/locationforecast/2.0/compact
# More than four decimals are refused.
params: { lat: '{{ $round(place.latitude, 4) }}', lon: '{{ $round(place.longitude, 4) }}' }
timezone: '{{ place.timezone }}'
asOf: '{{ reply.properties.meta.updated_at }}'
data: |
  reply.properties.(
    $units := meta.units;
    $measure := function($value, $unit) { $exists($value) ? { "value": $value, "unit": $table("units", $unit) } };
    $condition := function($period) { $table("met-symbols", $substringBefore($period.summary.symbol_code, "_")) };
    $current := (timeseries[$toMillis(time) <= $millis()])[-1];
    /* The series is in UTC, and a day is the place's own. Without its zone there are no days. */
    $entries := $$.place.timezone ? timeseries.{ "local": $moment(time, $$.place.timezone), "data": data };
    $dates := $distinct($entries.local.date);
    {
      "location": $$.location,
      "current": $current.data.instant.details.{
        "temperature": $measure(air_temperature, $units.air_temperature),
        "condition": $condition($current.data.(next_1_hours ?? next_6_hours)),
        "humidity": relative_humidity,
        "windSpeed": $measure(wind_speed, $units.wind_speed),
        "windDirection": wind_speed > 0 ? wind_from_direction,
        "pressure": $measure(air_pressure_at_sea_level, $units.air_pressure_at_sea_level),
        "observedAt": $current.time
      },
      "forecast": $dates.(
        $date := $;
        $day := $entries[local.date = $date];
        /* The first and last days are incomplete, and have no true high or low. */
        $temperatures := $date != $dates[0] and $date != $dates[-1] ? $day.data.instant.details.air_temperature;
        $midday := ($day[data.next_6_hours]^($abs($number($substring(local.time, 0, 2)) - 12)))[0];
        {
          "day": $fromMillis($toMillis($date), "[FNn]"),
          "date": $date,
          "condition": $condition($midday.data.next_6_hours),
          "high": $measure($max($temperatures), $units.air_temperature),
          "low": $measure($min($temperatures), $units.air_temperature)
        }
      )
    }
  )
examples:
  - args: { location: 'Cambridge, MA' }
    now: 2026-05-04T19:30:00Z
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://api.met.no/weatherapi/locationforecast/2.0/compact?lat=42.3751&lon=-71.1056: examples/api.met.no.json
    expect:
      current: { temperature: { value: 15, unit: C }, windSpeed: { value: 3.5, unit: MPS }, condition: Partly cloudy }
      forecast:
        - { date: 2026-05-04, high: null, low: null }
        - { date: 2026-05-05, day: TUESDAY, condition: Light rain, high: { value: 18 }, low: { value: 4 } }
        - { date: 2026-05-06, high: null, low: null }
