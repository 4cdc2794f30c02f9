import { afterAll, expect, test } from 'vitest';
import { createSemole } from '../../src/index.js';

const semole = await createSemole();
afterAll(() => semole.close());

test('a shop page in German gives its product', async () => {
  const page = `<html lang=de><title>Stahlkessel | Laden</title><h1>Stahlkessel</h1><p>Art.-Nr.: K-2041<p>Marke: Hafen
    <p>statt 1.299,00 € <b>1.049,50 €</b><p>EAN: 4006381333931<p><button>In den Warenkorb</button>`;
  expect((await semole.extract('Product', page)).data).toEqual({
    name: 'Stahlkessel',
    price: { amount: 1049.5, currency: 'EUR' },
    sku: 'K-2041',
    brand: 'Hafen',
    gtin: '4006381333931',
    availability: 'IN_STOCK',
  });
});

test('a product that is sold out needs no price', async () => {
  const { data } = await semole.extract('Product', '<h1>Steel kettle</h1><p>Sold out');
  expect(data).toMatchObject({ price: null, availability: 'OUT_OF_STOCK' });
});

test("a recipe's other times and its serving size are not its total and servings", async () => {
  const page = `<h1>Flatbread</h1><p>Prep time: 10 min<p>Rest time: 1 hour<p>Serving size: 1
    <h2>Ingredients</h2><ul><li>Flour<li>Water<li>Salt</ul><h2>Method</h2><ol><li>Knead it all.<li>Bake.</ol>`;
  expect((await semole.extract('Recipe', page)).data).toMatchObject({
    ingredients: ['Flour', 'Water', 'Salt'],
    instructions: ['Knead it all.', 'Bake.'],
    totalTime: null,
    servings: null,
  });
});

test('an article is neither', async () => {
  const page = '<h1>Harbour news</h1><p>The ferry returns in May, after 3 years.';
  for (const type of ['Product', 'Recipe']) expect((await semole.extract(type, page)).data).toBeNull();
});
