// A field's HTML, for those who want it.

/** @param {import("./editor.js").Editor} editor */
export function source({ toolbar }) {
  toolbar.add({
    label: "Show the HTML",
    text: "HTML",
    keys: "Ctrl+Shift+X",
    worksOnSource: true,
    isOn: (field) => field.showsSource,
    run(field) {
      field.showSource(!field.showsSource);
      field.focus();
      field.changed();
    },
  });
}
