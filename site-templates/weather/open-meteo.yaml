type: Weather
credit: Weather data by Open-Meteo.com, CC BY 4.0. Free use is non-commercial.
robots: false
# Evenly spaced, this also keeps to the limit of 600 a minute.
rate: 5000/h
concurrency: 5
cacheFor: 10m
let:
  place: { ask: place, with: { name: '{{ location }}' } }
url: https://api.open-meteo.com/v1/forecast
params:
  latitude: '{{ place.latitude }}'
  longitude: '{{ place.longitude }}'
  timezone: auto
  current: temperature_2m,relative_humidity_2m,weather_code,wind_speed_10m,wind_direction_10m,pressure_msl
  daily: weather_code,temperature_2m_max,temperature_2m_min,sunrise,sunset
timezone: '{{ reply.timezone }}'
data: |
  reply.(
    $measure := function($value, $unit) { $type($value) = "number" ? { "value": $value, "unit": $table("units", $unit) } };
    $units := $merge([{}, current_units, daily_units]);
    $daily := daily;
    $date := $substring(current.time, 0, 10);
    $today := (daily.time#$i[$ = $date].$i) ?? 0;
    /* Where the sun does not rise or set, both are given as midnight. */
    $sunMoves := $not($contains($daily.sunrise[$today] & $daily.sunset[$today], /T00:00.*T00:00/));
    {
      "location": $$.location,
      "current": current.{
        "temperature": $measure(temperature_2m, $units.temperature_2m),
        "condition": $table("wmo-codes", weather_code),
        "humidity": relative_humidity_2m,
        "windSpeed": $measure(wind_speed_10m, $units.wind_speed_10m),
        "windDirection": wind_speed_10m > 0 ? wind_direction_10m,
        "pressure": $measure(pressure_msl, $units.pressure_msl),
        "observedAt": time
      },
      "sunrise": $sunMoves ? $daily.sunrise[$today],
      "sunset": $sunMoves ? $daily.sunset[$today],
      "forecast": $map(daily.time, function($day, $i) {{
        "day": $fromMillis($toMillis($day), "[FNn]"),
        "date": $day,
        "condition": $table("wmo-codes", $daily.weather_code[$i]),
        "high": $measure($daily.temperature_2m_max[$i], $units.temperature_2m_max),
        "low": $measure($daily.temperature_2m_min[$i], $units.temperature_2m_min)
      }})
    }
  )
examples:
  - args: { location: 'Cambridge, MA' }
    now: 2026-05-04T13:20:00Z
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://api.open-meteo.com/v1/forecast?latitude=42.3751: examples/open-meteo.json
    expect:
      current:
        temperature: { value: 0, unit: C }
        condition: Clear sky
        windSpeed: { value: 0, unit: KMH }
        windDirection: null
        observedAt: { instant: '2026-05-04T09:15:00-04:00' }
      sunrise: { time: '05:36' }
      forecast:
        - { day: MONDAY, date: 2026-05-04, high: null, low: { value: -1.5 } }
        - { day: TUESDAY, condition: Light rain, high: { value: 14.2 } }
