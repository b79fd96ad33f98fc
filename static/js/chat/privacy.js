/** The choice, in an empty chat, of answers without an outside model. */

/** @import { Api } from "./api.js" */
/** @import { Parts } from "./parts.js" */

export class ModelChoice {
  /** Meanwhile no message may leave, or it would be answered under the old choice. */
  isSaving = false;

  /** @param {Parts} parts @param {Api} api @param {() => void} changed @param {(error: Error) => void} failed */
  constructor({ root, noModel, withModel, withoutModel }, api, changed, failed) {
    // A site that has no model offers no choice.
    noModel?.addEventListener("click", async (event) => {
      if (this.isSaving) return event.preventDefault();
      this.isSaving = true;
      try {
        const saved = await api.chooseModel(root.dataset.privacy, !noModel.checked);
        withModel.hidden = !saved.uses_model;
        withoutModel.hidden = saved.uses_model;
        changed();
      } catch (error) {
        failed(error);
      } finally {
        noModel.checked = withModel.hidden;
        this.isSaving = false;
      }
    });
  }
}
