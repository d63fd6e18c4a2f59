/** The site's files, and a digest of them. */
declare const SITE: { version: string; files: string[] };
