import { icon } from "../../views/pictures.js";

/** Whether everybody grabs at once. @param {Settings} settings */
export const isRace = ({ variant }) => variant !== "turtle" && variant !== "together";

/** @param {string} variant */
export const variantIcon = (variant) => icon(`variant-${variant}`);
