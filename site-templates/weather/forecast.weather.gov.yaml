type: Weather
credit: US National Weather Service
upstream: national-weather-service
# It is read by the type's labels alone. The service's API says the same things more exactly.
trust: 0.7
let:
  place: { ask: place, with: { name: '{{ location }}' } }
when: place.country in ["US", "PR", "VI", "GU", "MP", "AS"]
url: https://forecast.weather.gov/MapClick.php
params: { lat: '{{ $round(place.latitude, 4) }}', lon: '{{ $round(place.longitude, 4) }}' }
timezone: '{{ place.timezone }}'
fields:
  # The page is chosen by position, and is named after the nearest station, which need not agree with the argument.
  location: { compute: 'null' }
examples:
  - args: { location: 'Cambridge, MA' }
    now: 2026-05-04T13:20:00Z
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://forecast.weather.gov/MapClick.php?lat=42.3751&lon=-71.1056: examples/forecast.weather.gov.html
    expect:
      current: { temperature: { value: 54, unit: F }, humidity: 61, windSpeed: { value: 9, unit: MPH } }
