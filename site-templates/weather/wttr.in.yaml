type: Weather
credit: wttr.in
# Its observations are rounded, and can be hours old.
trust: 0.7
robots: false
cacheFor: 15m
let:
  place: { ask: place, with: { name: '{{ location }}' } }
url: https://wttr.in/{{ place.latitude }},{{ place.longitude }}
params: { format: j1 }
# It answers a failure in plain text, with status 200.
notFound: $contains(response.text, /^\s*Unknown location/)
timezone: '{{ place.timezone }}'
data: |
  (
    $all := reply.data ?? reply;
    $assert($exists($all.current_condition) or $exists($all.weather), "The reply holds no weather");
    $measure := function($value, $unit) { $value ? { "value": $value, "unit": $unit } };
    $latest := $all.current_condition[0];
    $hour := 3600000;
    $day := 24 * $hour;
    /* observation_time is UTC and has no date. It lies near the local time, where that is given, or else in the past day. */
    $local := $toMillis($latest.localObsDateTime, "[Y]-[M]-[D] [h]:[m] [P]");
    $zoned := place.timezone ? $toMillis($moment($substring($fromMillis($local), 0, 16), place.timezone).instant);
    $roughly := $zoned ?? ($local - place.longitude / 15 * $hour) ?? ($millis() - 11.5 * $hour);
    $timeOfDay := $toMillis($latest.observation_time, "[h]:[m] [P]") % $day;
    $instant := $timeOfDay + $round(($roughly - $timeOfDay) / $day) * $day;
    $offset := $exists($local - $instant) ? ($local < $instant ? "-" : "+") & $fromMillis($abs($local - $instant), "[H01]:[m01]");
    $observed := $moment($instant, place.timezone ?? $offset);
    $today := ($all.weather[date = $observed.date] ?? $all.weather)[0];
    $sun := function($time) { $contains($time, ":") ? $today.date & " " & $time };
    {
      "location": location,
      "current": $latest.{
        "temperature": $measure(temp_C, "C"),
        "condition": weatherDesc[0].value,
        "humidity": humidity,
        "windSpeed": $measure(windspeedKmph, "KMH"),
        "windDirection": windspeedKmph != "0" ? winddirDegree,
        "pressure": $measure(pressure, "HPA"),
        "observedAt": $observed
      },
      "sunrise": $sun($today.astronomy[0].sunrise),
      "sunset": $sun($today.astronomy[0].sunset),
      "forecast": $all.weather.{
        "day": $fromMillis($toMillis(date), "[FNn]"),
        "date": date,
        "condition": hourly[time = "1200"].weatherDesc[0].value,
        "high": $measure(maxtempC, "C"),
        "low": $measure(mintempC, "C")
      }
    }
  )
examples:
  - args: { location: 'Cambridge, MA' }
    now: 2026-05-05T02:00:00Z
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://wttr.in/42.3751,-71.1056?format=j1: examples/wttr.in.json
    expect:
      current: { temperature: { value: 0, unit: C }, windDirection: 310, observedAt: { instant: '2026-05-04T21:10:00-04:00' } }
      sunset: { date: 2026-05-04, time: '19:47' }
      forecast: [{ day: MONDAY, condition: Sunny, high: { value: 12, unit: C } }]
