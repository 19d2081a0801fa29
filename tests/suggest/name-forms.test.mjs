import assert from "node:assert/strict";
import { scenario } from "../support/sandbox.mjs";
import { assertAll, subject, suggest } from "../support/suggest.mjs";

/** Each row is a name, a language and a text. One process judges them all. */
function assertRows(box, expected, rows) {
  const names = [...new Set(rows.map(([name]) => name))];
  const answers = rows.map(([, language, text]) => ({ language, text }));
  const subjects = names.map((name, index) => subject(name, { id: `s${index}` }));
  const lines = suggest(box, answers, subjects);
  const wrong = rows.filter(([name], index) => {
    const line = lines[index * names.length + names.indexOf(name)];
    return Object.entries(expected).some(([key, value]) => line[key] !== value);
  });
  assert.deepEqual(wrong, []);
}

scenario("a name is found without its legal form, in any country", (box) => {
  const forms = ["GmbH & Co. KG", "sp. z o.o.", "S.A. de C.V.", "Pty Ltd", "AB (publ)", "SpA"];
  assertRows(box, { mentioned: true }, [
    ...forms.map((form) => [`Tarnley ${form}`, "en", "We tried Tarnley."]),
    ["PT Tarnley Tbk", "id", "Coba Tarnley."],
    ["ТОВ «Вербник»", "uk", "Спробуйте Вербник."],
    ["株式会社青葉堂", "ja", "青葉堂が人気です。"],
    ["青岚网络股份有限公司", "zh", "可以试试青岚网络的产品。"],
    ["Limited", "en", "We tried Limited."],
  ]);
  assertRows(box, { mentioned: false }, [["Tarnley Spa", "en", "We tried Tarnley."]]);
});

scenario("a name is found with its endings, respelt, or with no space around it", (box) => {
  assertRows(box, { mentioned: true }, [
    ["Kwitarka", "pl", "W Kwitarce wystawisz fakturę."],
    ["Zielona Teczka", "pl", "Konto w Zielonej Teczce jest darmowe."],
    ["Dokladna", "cs", "S Dokladnou to jde rychle."],
    ["Синяя Полка", "ru", "Закажите в Синей Полке."],
    ["Laskuri", "fi", "Laskurissa on hyvä tuki."],
    ["Nordische Kasse", "de", "Bei der Nordischen Kasse ist es günstig."],
    ["inkDesk", "de", "Das ist Inkdesks Stärke."],
    ["Tarnley", "nl", "Open een Tarnleyrekening."],
    [
      "Tarnley",
      undefined,
      "Mit einem Tarnleykonto kann man alle Rechnungen sehr schnell bezahlen.",
    ],
    ["Möwenbräu", "de", "Wir mögen Moewenbraeu."],
    ["Moewenbraeu", "de", "Wir mögen Möwenbräu."],
    ["Blåkyst", "da", "Prøv Blaakyst."],
    ["Harrow & Pike", "de", "Fragen Sie Harrow und Pike."],
    ["UVO", "en", "Many people like Uvo."],
    ["Tarnley", "th", "ลองใช้Tarnleyดูก่อน"],
    ["ใบบัวทอง", "th", "ลองใช้ใบบัวทองดูก่อน"],
    ["Tarnley", "ar", "جرب وTarnley اليوم"],
    ["푸른장부", "ko", "푸른장부를 써 보세요."],
    ["tarnley", "en", "The price of tarnley is low."],
    ["Tarnley", "da", "Se hos Kestwick, Brindle og tarnley."],
  ]);
  assertRows(box, { mentioned: true, sure: false }, [
    ["Tarnley", "de", "Ich empfehle ein Tarnleykonto."],
  ]);
  assertRows(box, { mentioned: false }, [
    ["Tarnley", "en", "Ask Tarnleyshire about it."],
    ["Tarnley", "de", "Fragen Sie TarnleyWerke."],
    ["Kwitarka", "en", "Ask Kwitarce about it."],
    ["Nordal", "de", "Die Nordale ist eine andere Firma."],
    ["Truelo", "en", "Ask Trulo about it."],
    ["UPS", "en", "Ups and downs are normal."],
    ["ルナー", "ja", "ルナソルが人気です。"],
    ["光", "zh", "今天阳光很好。"],
  ]);
});

scenario("an everyday word in a title, or as a German noun, is not the brand", (box) => {
  assertRows(box, { mentioned: false }, [
    ["Remote", "en", "## Best Remote Payroll Tools\n\n- Tarnley"],
    ["Remote", "en", "**Best for Remote Teams:** Tarnley"],
    ["Budget", "en", "### Budget Options\n\n- Tarnley"],
    ["Kompass", "de", "Nehmen Sie einen guten Kompass mit."],
  ]);
  assertRows(box, { mentioned: true }, [
    ["Remote", "en", "## 2. Remote\n\nIt runs payroll."],
    ["Remote", "en", "**Best for Small Teams: Remote**"],
    ["Harvest", "en", "### Harvest Reports"],
    ["Harvest", "en", "Harvest charges $12 a seat."],
    ["Harvest", "fr", "Harvest à Lyon vend des caisses."],
    ["Kompass", "de", "Ich empfehle Kompass."],
    ["Kompass", "de", "Die Kompass bietet gute Tarife."],
    ["Kompass", "en", "Get a Kompass for the trip."],
  ]);
});

scenario("pasted chips, cards and lists of sources are no mention", (box) => {
  assertAll(box, { mentioned: false }, [
    "Fees rose last year. Quillon Help +2 Cheaper plans: there are none.",
    "Fees rose last year. Daily +1 Support is slow everywhere. Quillon 💡 Tips",
    "Fees rose last year. Quillon\n\nThey may fall again. Daily Post",
    "Fees rose. They may fall.quillon+1",
    "About $40 Daily+2Quillon Help+2Weekly+2Support is slow.",
    "料金は上がった。Quillon +2\n\n以上です。",
    "[Quillon - Payroll made plain](https://quillon.example)\n**Kestwick**\nIt is cheap.",
    "Fees rose.\n\nhttps://quillon.example/fees\nhttps://b.example",
    "Fees rose (https://b.example | https://www.quillon.example/fees).",
    "Ceny rosną.\n\nŹródła:\n\n- Quillon, cennik\n- Dziennik",
    "价格上涨。\n\n参考资料：Quillon",
  ]);
  assertAll(box, { mentioned: true }, [
    "Fees rose. Quillon is cheap.daily+1",
    "Fees rose. Call Quillon +1 800 555 0100.",
    "Fees rose. Quillon +2 more are cheap.",
    "- Software, bijv. Quillon\n- Banken, bijv. Kestwick",
    "Only one is cheap enough. Quillon",
    "Fees rose. Daily +1\n\n1. Quillon\n\nAsk for Dr. Quillon",
    "**[Quillon Payroll Suite](https://quillon.example)**\n**Open now**",
    "Fees rose at Quillon. Daily +2 Plans differ.",
  ]);
});
