/** Every setting, and its value until the player changes it. `parts/settings.html` offers them. */

export const DEFAULTS = {
  theme: "auto",
  felt: "green",
  back: "blue",
  largePrint: false,
  fourColour: false,
  localLetters: false,
  twoTaps: false,
  autoplay: true,
  slowMotion: false,
  pilesBelow: false,
  leftHanded: false,
  hideClock: false,
  sound: false,
};
