query: '{ boat(id: "heron", timeout: 60) { price { amount } } }'
