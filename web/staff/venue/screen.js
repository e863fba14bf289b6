import { api } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { go, refresh } from "../router.js";
import { get } from "../session.js";
import { download } from "../ui/download.js";
import { editForm, patchTo } from "../ui/edit.js";
import { button } from "../ui/form.js";
import { card, columns, heading, hint, row } from "../ui/layout.js";
import { pictureCard } from "../ui/picture.js";
import { toast } from "../ui/toast.js";
import { showColour, showMasthead } from "./brand.js";
import { embedding } from "./embed.js";
import { profileFields } from "./fields.js";

const PROFILE = "/v1/shop/profile";

/** @type {import("../router.js").Screen} */
export async function venueScreen({ query }) {
  // Without the key, what is only for invoices reads as null.
  const [profile, languages] = await Promise.all([get(PROFILE), api("GET", "/assets/locales/index.json")]);
  showMasthead(profile);
  const editor = editForm({
    resource: profile,
    ...profileFields(languages),
    save: patchTo(PROFILE),
    onSaved: async (news, saved) => {
      showMasthead(saved);
      showColour(saved);
      await (query.has("setup") ? go("/") : refresh());
      toast(news);
    },
  });
  const advice = "It stands on white, beside your name.";
  const saveConsents = () => download("/v1/marketing-consents.csv", "marketing consents.csv");
  return [
    heading("Venue", { about: "How you appear in the shop, on tickets and invoices, and in email." }),
    columns(editor, [
      pictureCard({ name: "logo", path: PROFILE, owner: profile, advice, onChanged: showMasthead }),
      card("The shop in your website", ...embedding(), h("a", { href: "/" }, "See the shop")),
      card(
        "Mailing list",
        hint("Buyers who have agreed to hear from you. They can withdraw, so download it afresh for each mailing."),
        row(button("Download as CSV", saveConsents, "small")),
      ),
    ]),
  ];
}
