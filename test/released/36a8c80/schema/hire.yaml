# Each value type is a guess from the examples.
type: Hire
queries:
  hires: { list: true }
fields:
  name: Text
  price: Money
