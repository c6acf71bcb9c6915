// Pictures by paste or drop, from a file or from a phone's camera.

import { Uploader } from "./uploading.js";

/** Some systems give an iPhone's photo no type. @param {File} file */
const isPicture = ({ type, name }) => type.startsWith("image/") || /\.hei[cf]$/i.test(name);

/** @param {import("./editor.js").Editor} editor */
export function pictures(editor) {
  const uploader = new Uploader(editor, "picture", (name) => `<img src="${name}">`);
  editor.onFiles((files, field) => {
    if (!files.every(isPicture)) return false;
    uploader.add(files, field);
    return true;
  });
  editor.toolbar.add({
    label: "Picture",
    icon: "picture",
    worksOnSource: true,
    run: () => uploader.chooser.click(),
  });
  if (!matchMedia("(pointer: coarse)").matches) return;
  const camera = uploader.chooserOf("photo");
  editor.toolbar.add({
    label: "Take a photo",
    icon: "camera",
    worksOnSource: true,
    run: () => camera.click(),
  });
}
