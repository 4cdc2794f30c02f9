type: Hire
url: http://127.0.0.1:38779/hire
items: { css: .card }
fields:
  name:
    css: h3
    clues: { shape: Aa Aa, named: card, repeated: true }
  price:
    css: b
    clues: { shape: '£#,###', named: card, repeated: true, only: true }
examples:
  - now: 2026-12-31T04:56:56Z
    replies:
      http://127.0.0.1:38779/hire: { file: examples/yard.html, contentType: text/html; charset=utf-8 }
    expect:
      - name: Harbour Otter
        price: { amount: 18900, currency: GBP }
      - name: Grey Heron
        price: { amount: 7250, currency: GBP }
      - name: Little Teal
        price: { amount: 990, currency: GBP }
