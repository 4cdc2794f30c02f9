type: Weather
credit: Bright Sky; data from Deutscher Wetterdienst
robots: false
cacheFor: 10m
let:
  place: { ask: place, with: { name: '{{ location }}' } }
when: place.country = "DE"
url: https://api.brightsky.dev/current_weather
params: { lat: '{{ place.latitude }}', lon: '{{ place.longitude }}' }
timezone: Europe/Berlin
data: |
  reply.weather.(
    $measure := function($value, $unit) { $exists($value) ? { "value": $value, "unit": $unit } };
    /* "dry" says nothing of the sky, which the icon does. */
    $words := $replace($replace(condition != "dry" ? condition : icon, /-(day|night)$/, ""), "-", " ");
    $wind := wind_speed_10 ?? wind_speed_30 ?? wind_speed_60;
    {
      "location": $$.location,
      "current": {
        "temperature": $measure(temperature, "C"),
        "condition": $uppercase($substring($words, 0, 1)) & $substring($words, 1),
        "humidity": relative_humidity,
        "windSpeed": $measure($wind, "KMH"),
        "windDirection": $wind > 0 ? (wind_direction_10 ?? wind_direction_30 ?? wind_direction_60),
        "pressure": $measure(pressure_msl, "HPA"),
        "observedAt": timestamp
      }
    }
  )
examples:
  - args: { location: Kassel }
    now: 2026-05-04T09:40:00Z
    replies:
      https://geocoding-api.open-meteo.com/v1/search: examples/place-kassel.json
      https://api.brightsky.dev/current_weather?lat=51.3167&lon=9.5: examples/brightsky.json
    expect:
      current:
        temperature: { value: 11.4, unit: C }
        condition: Partly cloudy
        windDirection: 250
        observedAt: { time: '11:30' }
