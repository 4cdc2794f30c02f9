// A browser cannot import a package by its name, so the server answers for this file with the package itself.
export * from 'preact';
