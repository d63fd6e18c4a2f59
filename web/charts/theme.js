import { useEffect, useState } from "preact/hooks";

/** @param {string} name A custom property of style.css. */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/** A canvas does not follow the colour scheme by itself, so a chart is drawn again when this changes. */
export function useIsDark() {
  const [scheme] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [isDark, setIsDark] = useState(scheme.matches);
  useEffect(() => {
    const follow = () => setIsDark(scheme.matches);
    scheme.addEventListener("change", follow);
    return () => scheme.removeEventListener("change", follow);
  }, [scheme]);
  return isDark;
}
