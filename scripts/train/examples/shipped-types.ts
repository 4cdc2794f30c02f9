import { type Case, exactly } from '../case.js';
import { REFUSED } from './helpers.js';

export const shippedTypes: Case[] = [
  {
    id: 'a shop page in German gives its product',
    type: 'Product',
    html: `<html lang=de><title>Stahlkessel | Laden</title><h1>Stahlkessel</h1><p>Art.-Nr.: K-2041<p>Marke: Hafen
    <p>statt 1.299,00 € <b>1.049,50 €</b><p>EAN: 4006381333931<p><button>In den Warenkorb</button>`,
    expect: exactly({
      name: 'Stahlkessel',
      price: { amount: 1049.5, currency: 'EUR' },
      sku: 'K-2041',
      brand: 'Hafen',
      gtin: '4006381333931',
      availability: 'IN_STOCK',
    }),
  },
  {
    id: 'a product that is sold out needs no price',
    type: 'Product',
    html: '<h1>Steel kettle</h1><p>Sold out',
    expect: exactly({ name: 'Steel kettle', price: null, availability: 'OUT_OF_STOCK' }),
  },
  {
    id: "a recipe's other times and its serving size are not its total and servings",
    type: 'Recipe',
    html: `<h1>Flatbread</h1><p>Prep time: 10 min<p>Rest time: 1 hour<p>Serving size: 1
    <h2>Ingredients</h2><ul><li>Flour<li>Water<li>Salt</ul><h2>Method</h2><ol><li>Knead it all.<li>Bake.</ol>`,
    expect: exactly({
      name: 'Flatbread',
      ingredients: ['Flour', 'Water', 'Salt'],
      instructions: ['Knead it all.', 'Bake.'],
      prepTime: { value: 10, unit: 'MIN' },
      restTime: { value: 1, unit: 'H' },
      totalTime: null,
      servings: null,
    }),
  },
  ...['Product', 'Recipe'].map((type) => ({
    id: `an article is no ${type}`,
    type,
    html: '<h1>Harbour news</h1><p>The ferry returns in May, after 3 years.',
    expect: exactly(REFUSED),
  })),
];
