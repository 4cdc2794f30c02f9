type: Restaurant
credit: © OpenStreetMap contributors, ODbL
upstream: openstreetmap
robots: false
concurrency: 1
cacheFor: 1d
let:
  place: { ask: place, with: { name: '{{ near }}' } }
  # Overpass takes these as patterns. Each sign is escaped, and then quoted, so that an argument stays text.
  filters:
    value: >-
      {{ (
        $literal := function($text) { $replace($text, /[\\^$.|?*+()\[\]{}]/, "\\$0") };
        (name ? '[~"^name(:en)?$"~' & $quote($literal(name)) & ',i]')
        & (cuisine ? '["cuisine"~' & $quote($replace($literal(cuisine), " ", "_")) & ',i]')
      ) }}
url: https://overpass-api.de/api/interpreter
form:
  # One name is sought in the whole town, and a list in its centre. The radius is in metres.
  # The server gives up before a query's 10 s are over, or it would still be at work when the next request came.
  data: >-
    [out:json][timeout:8];
    nwr(around:{{ name ? 15000 : 3000 }},{{ place.latitude }},{{ place.longitude }})["amenity"="restaurant"]{{ filters }};
    out tags 300;
locale: en-{{ place.country }}
asOf: '{{ reply.osm3s.timestamp_osm_base }}'
data: |
  (
    /* A query that ran out of time or memory still has status 200. */
    $assert($not($contains(reply.remark & "", "error")), reply.remark & "");
    $asked := $fold(name);
    $restaurants := reply.elements.tags[amenity = "restaurant" and ($exists(cuisine) or $not($exists($$.cuisine)))].(
      $names := [name, `name:en`];
      $street := `addr:street` ?? `addr:place`;
      {
        "name": ($asked ? $names[$contains($fold($), $asked)][0]) ?? $names[0],
        /* A town alone is no address, or two branches in it would become one. */
        "address": $street ? {
          "street": $join($table("number-first", $$.place.country) ? [`addr:housenumber`, $street] : [$street, `addr:housenumber`], " "),
          "city": `addr:city`, "region": `addr:state`, "postalCode": `addr:postcode`, "country": `addr:country`
        },
        "phone": $substringBefore(phone ?? `contact:phone`, ";"),
        "cuisine": $split($replace(cuisine, "_", " "), ";"),
        "hours": opening_hours,
        "payment": $each($, function($value, $key) {
          $value in ["yes", "only"] and $contains($key, /^payment:/) ? $replace($substringAfter($key, ":"), "_", " ")
        }),
        "website": $substringBefore(website ?? `contact:website`, ";")
      }
    );
    $restaurants[name]^($fold(name) = $asked ? 0 : 1)
  )
examples:
  - args: { near: 'Cambridge, UK', cuisine: fish and chips }
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://overpass-api.de/api/interpreter: examples/overpass.json
    expect:
      - name: The Copper Kettle Fryer
        address: { street: 12 Mill Road, city: Cambridge }
        phone: '+441632960123'
        cuisine: [fish and chips, british]
        hours: Mo-Fr 12:00-21:00; Sa 12:00-22:00
        payment: [cash]
