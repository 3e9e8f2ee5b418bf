/** The page's own address, at which it opens on Read. */
export const ADDRESS = location.href.split("#")[0];
