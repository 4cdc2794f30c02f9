# Each value type is a guess from the examples.
type: Boat
queries:
  boat:
    args: { id: Text! }
fields:
  name: Text
  price: Money
  maker: Text
  gear: { is: Text, list: true }
