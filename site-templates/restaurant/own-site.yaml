type: Restaurant
credit: The restaurant's own web site
# It is read by the type's labels alone, and a site may serve several branches.
trust: 0.8
query: restaurant
let:
  listed: { ask: restaurants, with: { near: '{{ near }}', name: '{{ name }}' } }
url: '{{ (listed[website]^($fold(name) = $fold($$.name) ? 0 : 1))[0].website }}'
hosts: any
cacheFor: 1d
examples:
  - args: { name: Copper Kettle, near: 'Cambridge, UK' }
    replies:
      https://geocoding-api.open-meteo.com/v1/search: ../place/examples/open-meteo-cambridge.json
      https://overpass-api.de/api/interpreter: examples/overpass.json
      https://copper-kettle.example/: examples/own-site.html
    expect: { name: The Copper Kettle Fryer, address: { street: 12 Mill Road }, parking: Behind the building }
