// These are public, so they stand apart from the code that makes them.

export interface Navigation {
  /** The absolute address of the list's next page. */
  next: string | null;
  search: SearchForm | null;
}

export interface SearchForm {
  method: 'GET' | 'POST';
  /** Absolute. */
  action: string;
  /** The name of the input that takes the query. */
  field: string;
}
