type: Place
credit: Photon by komoot; data © OpenStreetMap contributors, ODbL
upstream: openstreetmap
# It knows no time zones, so the other geocoder's place is the more useful one.
trust: 0.7
robots: false
cacheFor: 30d
let:
  # The town, then each region or country that narrows it down. A code at the end needs no comma.
  parts: { value: '{{ [$split($replace(name, /([a-z]) ([A-Z]{2,3})$/, "$1,$2"), ",").$trim()[$ != ""]] }}' }
url: https://photon.komoot.io/api
params:
  # Codes would mislead its search, so they only choose among the hits.
  q: '{{ $join(parts#$i[$i = 0 or $length($) > 3], ", ") }}'
  limit: 30
  lang: en
data: |
  (
    $areas := parts#$i[$i > 0].$fold($replace($, /[.\d]/, ""))[$ != ""];
    $inRegion := function($hit, $area) { $fold($hit.state) in $append($area, $table("regions", $area).$fold($)) };
    $inArea := function($hit, $area) {
      $inRegion($hit, $area)
      or $hit.countrycode in [$uppercase($area), $table("countries", $area)]
      or $area in [$hit.country, $hit.county, $hit.city].$fold($)
      or $area & " county" = $fold($hit.county)
    };
    /* The search is fuzzy and always finds something, so a hit must hold every word that was asked for. */
    $words := $split($fold(parts[0]), " ");
    $holdsWords := function($text) { $count($words[$not($ in $split($fold($text), " "))]) = 0 };
    $hits := reply.features.$merge([properties, { "lon": geometry.coordinates[0], "lat": geometry.coordinates[1] }]);
    $hits := $hits[($hit := $; $count($areas[$not($inArea($hit, $))]) = 0)];
    $hits := $append($hits[$inRegion($, $areas[0])], $hits);
    $towns := $hits[osm_key in ["place", "boundary"] and $holdsWords(name & " " & state & " " & country)];
    $spots := $hits[$holdsWords(name & " " & housenumber & " " & street & " " & city)];
    /* Three capitals are an airport's code. */
    $best := $contains(parts[0], /^[A-Z]{3}$/)
      ? $hits[osm_value = "aerodrome"]
      : [$towns[$holdsWords(name)], $towns[$contains($fold($$.parts[0]), $fold(name))], $spots];
    $best[0].{
      "name": name ?? $trim(street & " " & housenumber), "latitude": lat, "longitude": lon,
      "region": state, "country": countrycode
    }
  )
examples:
  - args: { name: 'Paris, Texas' }
    replies: { 'https://photon.komoot.io/api': examples/photon-paris.json }
    expect: { name: Paris, region: Texas, country: US, latitude: 33.6618, longitude: -95.5555, timezone: null }
