import { icon } from "../../views/pictures.js";

/** @param {string} variant */
export const variantIcon = (variant) => icon(`variant-${variant}`);
