type: Weather
credit: US National Weather Service
upstream: national-weather-service
robots: false
rate: 5/s
let:
  place: { ask: place, with: { name: '{{ location }}' } }
  # Grids move, so the links are followed. More than four decimals are redirected.
  point: { url: 'https://api.weather.gov/points/{{ $round(place.latitude, 4) }},{{ $round(place.longitude, 4) }}' }
  stations: { url: '{{ point.properties.observationStations }}', optional: true }
  latest:
    url: https://api.weather.gov/stations/{{ stations.features[0].properties.stationIdentifier }}/observations/latest
    optional: true
when: place.country in ["US", "PR", "VI", "GU", "MP", "AS"]
url: '{{ point.properties.forecast }}'
timezone: '{{ point.properties.timeZone }}'
asOf: '{{ latest.properties.timestamp ?? reply.properties.updateTime }}'
data: |
  (
    $measure := function($given) { $exists($given.value) ? { "value": $given.value, "unit": $table("units", $given.unitCode) } };
    $temperature := function($period) {
      $period.($type(temperature) = "number" ? { "value": temperature, "unit": temperatureUnit } : $measure(temperature))
    };
    /* A day's low is that of the coming night, so the rest of a night that began yesterday is left out. */
    $periods := reply.properties.periods[isDaytime or $substring(startTime, 11, 2) >= "12"];
    {
      "location": location,
      "current": latest.properties.{
        "temperature": $measure(temperature),
        "condition": textDescription,
        "humidity": relativeHumidity.value,
        "windSpeed": $measure(windSpeed),
        "windDirection": windSpeed.value = 0 ? null : windDirection.value,
        "pressure": $measure(seaLevelPressure) ?? $measure(barometricPressure),
        "observedAt": timestamp
      },
      "forecast": $distinct($periods.$substring(startTime, 0, 10)).(
        $date := $;
        $both := $periods[$substring(startTime, 0, 10) = $date];
        {
          "day": $fromMillis($toMillis($date), "[FNn]"),
          "date": $date,
          "condition": $both[0].shortForecast,
          "high": $temperature($both[isDaytime][0]),
          "low": $temperature($both[$not(isDaytime)][0])
        }
      )
    }
  )
examples:
  - args: { location: 'Cambridge, MA' }
    now: 2026-05-04T07:00:00Z
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://api.weather.gov/points/42.3751,-71.1056: examples/api.weather.gov-point.json
      https://api.weather.gov/gridpoints/BOX/70,91/stations: examples/api.weather.gov-stations.json
      https://api.weather.gov/stations/KBOS/observations/latest: examples/api.weather.gov-latest.json
      https://api.weather.gov/gridpoints/BOX/70,91/forecast: examples/api.weather.gov-forecast.json
    expect:
      current: { temperature: { value: 8.3, unit: C }, pressure: { value: 101520, unit: PA }, windDirection: null }
      forecast:
        - { day: MONDAY, condition: Sunny, high: { value: 63, unit: F }, low: { value: 48, unit: F } }
        - { day: TUESDAY, high: { value: 58, unit: F }, low: null }
