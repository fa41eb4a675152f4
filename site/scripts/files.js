// Addresses within the book, wherever it is served from.

export const ROOT = new URL(document.documentElement.dataset.content_root, location.href);
export const address = (path) => new URL(path, ROOT).href;

export async function fetched(path) {
  const response = await fetch(address(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}
