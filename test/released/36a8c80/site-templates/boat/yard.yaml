type: Boat
url: http://127.0.0.1:38779/boats/{{ id }}
fields:
  name:
    heading: true
    css: h1
    clues: { shape: Aa Aa }
  price:
    css: .tag
    clues: { shape: '£##,###', named: tag, before: Hull, only: true }
  maker:
    label: Built by
    path: [ '/TABLE/TR(*[0]/STR("Built by"))/*[1]', '/TABLE/TR[1]/TD' ]
    clues: { shape: Aa & Aa, before: On board }
  gear:
    label: On board
    css: li
    path: /H2(STR("On board"))/$UL[0]/LI[%DELTA%]
    clues: { shape: '# a' }
examples:
  - args: { id: otter }
    now: 2026-12-31T04:56:39Z
    replies:
      http://127.0.0.1:38779/boats/otter: { file: examples/yard.html, contentType: text/html; charset=utf-8 }
    expect:
      name: Harbour Otter
      price: { amount: 18900, currency: GBP }
      maker: Marsh & Sons
      gear: [ 2 oars, 1 anchor ]
