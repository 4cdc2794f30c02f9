type: Place
credit: Place data by Open-Meteo.com and GeoNames, CC BY 4.0
robots: false
# Evenly spaced, this also keeps to the limit of 600 a minute.
rate: 5000/h
concurrency: 5
cacheFor: 30d
let:
  # The town, then each region or country that narrows it down. A code at the end needs no comma.
  parts: { value: '{{ [$split($replace(name, /([a-z]) ([A-Z]{2,3})$/, "$1,$2"), ",").$trim()[$ != ""]] }}' }
url: https://geocoding-api.open-meteo.com/v1/search
params: { name: '{{ parts[0] }}', count: 100 }
data: |
  (
    $areas := parts#$i[$i > 0].$fold($replace($, /[.\d]/, ""))[$ != ""];
    $inRegion := function($hit, $area) {
      $fold($replace($hit.admin1, /[.,]/, "")) in $append($area, $table("regions", $area).$fold($))
    };
    $inArea := function($hit, $area) {
      $inRegion($hit, $area)
      or $hit.country_code in [$uppercase($area), $table("countries", $area)]
      or $area in [$hit.country, $hit.admin2, $hit.admin3].$fold($)
      or $area & " county" = $fold($hit.admin2)
    };
    $hits := reply.results[($hit := $; $count($areas[$not($inArea($hit, $))]) = 0)];
    /* "Richmond, CA" is in California before it is in Canada. */
    $hits := $append($hits[$inRegion($, $areas[0])], $hits);
    $airports := $hits[$substring(feature_code, 0, 3) = "AIR"];
    $others := $hits[$substring(feature_code, 0, 3) != "AIR" or $not($exists(feature_code))];
    /* Three capitals are an airport's code, or else short for a city. Anything else is an airport only if it must be. */
    $best := $contains(parts[0], /^[A-Z]{3}$/)
      ? $append($airports, $others[$substring(feature_code, 0, 3) = "PPL" and population >= 100000])
      : $append($others, $airports);
    $best[0].{
      "name": name, "latitude": latitude, "longitude": longitude,
      "region": admin1, "country": country_code, "timezone": timezone
    }
  )
examples:
  - args: { name: 'Cambridge, MA' }
    replies: &cambridge { 'https://geocoding-api.open-meteo.com/v1/search?name=Cambridge': examples/open-meteo-cambridge.json }
    expect: { name: Cambridge, region: Massachusetts, country: US, latitude: 42.3751, timezone: America/New_York }
  - args: { name: 'Cambridge, UK' }
    replies: *cambridge
    expect: { name: Cambridge, region: England, country: GB }
  - args: { name: 'Cambridge, France' }
    replies: *cambridge
    status: NOT_FOUND
