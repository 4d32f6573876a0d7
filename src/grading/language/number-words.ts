/** Each line counts up from zero; a dash holds the place of a word that also means something else. */
const COUNTING = `
zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
- - twice thrice
- eins zwei drei vier funf sechs sieben acht neun zehn - zwolf dreizehn vierzehn funfzehn
cero uno dos tres cuatro cinco seis siete ocho nueve diez - doce trece catorce quince
- - - tre quattro cinque - sette otto - dieci undici dodici
- - deux trois quatre cinq - - huit neuf dix onze douze treize quatorze quinze
- - dois - quatro - - sete oito nove dez
- satu dua tiga empat lima enam tujuh lapan sembilan sepuluh sebelas
- หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ`;

/** Each line counts in tens from twenty. */
const TENS = `
twenty thirty forty fifty sixty seventy eighty ninety
zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig
veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
vingt trente quarante cinquante soixante
vinte trinta quarenta cinquenta sessenta - oitenta
venti trenta quaranta cinquanta sessanta settanta ottanta novanta`;

function numbered(lines: string, valueAt: (place: number) => number): [string, number][] {
  return lines
    .split("\n")
    .flatMap((line) => line.split(" ").map((word, place): [string, number] => [word, valueAt(place)]));
}

const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...numbered(COUNTING, (place) => place),
  ...numbered(TENS, (place) => 20 + 10 * place),
  ...["half", "halbe", "media", "demi", "meia", "setengah", "半"].map((word): [string, number] => [word, 0.5]),
]);

/** The value of a number word, also of one joined from two, as in "fünfundvierzig" and "veinticuatro". */
export function numberWord(form: string): number | undefined {
  if (/^[零一二两三四五六七八九十百千]+$/.test(form)) return hanNumeral(form);
  const parts = form.startsWith("veinti") ? ["veinte", form.slice(6)] : form.split("und");
  const [one, other] = parts.map((part) => NUMBER_WORDS.get(part));
  return parts.length === 2 && one && other ? one + other : NUMBER_WORDS.get(form);
}

const HAN_DIGITS = "零一二三四五六七八九";
const HAN_POWERS: Readonly<Record<string, number>> = { 十: 10, 百: 100, 千: 1000 };

/** The value of a Chinese or Japanese numeral such as 三十五. */
function hanNumeral(word: string): number {
  let total = 0;
  let digit = 0;
  for (const sign of word.replaceAll("两", "二")) {
    const power = HAN_POWERS[sign];
    if (power) total += (digit || 1) * power;
    digit = power ? 0 : HAN_DIGITS.indexOf(sign);
  }
  return total + digit;
}

function table<T>(rows: readonly (readonly [T, string])[]): ReadonlyMap<string, T> {
  return new Map(rows.flatMap(([value, words]) => words.split(" ").map((word): [string, T] => [word, value])));
}

export const SCALES = table([
  [0.01, "cent cents pence"],
  [10, "puluh"],
  [100, "hundred hundert ratus"],
  [1e3, "thousand thousands k tausend mil mille ribu"],
  [1e4, "万"],
  [1e6, "million millions mn mio millionen millones juta"],
  [1e8, "亿"],
  [1e9, "billion billions bn milliarden milliards"],
  [1e12, "trillion tn"],
]);

/** Scales that are written only after a sum of money, as in $5M. */
export const MONEY_SCALES = table([
  [1e6, "m mm"],
  [1e9, "b"],
]);

export interface Unit {
  readonly dimension: string;
  /** In the dimension's smallest usual unit. */
  readonly size: number;
}

function dimension(name: string, sizes: readonly (readonly [number, string])[]): [Unit, string][] {
  return sizes.map(([size, words]) => [{ dimension: name, size }, words]);
}

export const UNITS = table([
  ...dimension("time", [
    [0.001, "ms millisecond milliseconds"],
    [1, "s sec secs second seconds sekunde sekunden segundo segundos seconde secondes secondi saat detik 秒"],
    [60, "min mins minute minutes minuten minuto minutos minuti minit menit минут минуты 分钟 分 นาที"],
    [3600, "h hr hrs hour hours stunde stunden hora horas heure heures ora ore uur jam час часа часов ชั่วโมง 小时 時間"],
    [86400, "day days tag tage tagen dia dias jour jours giorni dagen hari дней дня 天 วัน"],
    [604800, "week weeks woche wochen semana semanas semaine semaines settimana settimane minggu 周 週間"],
    [2592000, "month months monat monate monaten mes meses mois mesi bulan 月"],
    [31104000, "year years jahr jahre jahren ano anos ans anni tahun 年"],
  ]),
  ...dimension("data", [
    [1, "byte bytes"],
    [1e3, "kb kib kilobyte kilobytes"],
    [1e6, "mb mib mo мб megabyte megabytes"],
    [1e9, "gb gib гб gigabyte gigabytes gigs"],
    [1e12, "tb tib terabyte terabytes"],
  ]),
  ...dimension("speed", [
    [1e3, "kbps kbit kilobits"],
    [1e6, "mbps mbit megabit megabits"],
    [1e9, "gbps gbit gigabit gigabits"],
  ]),
  ...dimension("length", [
    [0.001, "mm millimetres millimeters"],
    [0.01, "cm centimetres centimeters"],
    [1, "metre metres meter meters"],
    [1000, "km kilometres kilometers"],
  ]),
  ...dimension("mass", [
    [0.001, "mg milligrams"],
    [1, "g gram grams"],
    [1000, "kg kilo kilos kilogram kilograms"],
  ]),
  ...dimension("volume", [
    [0.001, "ml millilitres milliliters"],
    [1, "litre litres liter liters litro litros"],
  ]),
  ...dimension("pressure", [[1, "bar"]]),
  ...dimension("voltage", [[1, "volt volts"]]),
  ...dimension("power", [
    [1, "w watt watts"],
    [1e3, "kw kilowatts"],
    [1e6, "mw megawatts"],
    [1e9, "gw gigawatts"],
  ]),
  ...dimension("frequency", [
    [1, "hz"],
    [1e3, "khz"],
    [1e6, "mhz"],
    [1e9, "ghz"],
  ]),
  ...dimension("percent", [[1, "% percent percentage prozent peratus persen"]]),
  ...dimension("dollars", [[1, "$ usd dollar dollars dolares 美元"]]),
  ...dimension("euros", [[1, "€ eur euro euros"]]),
  ...dimension("pounds", [[1, "£ gbp"]]),
  ...dimension("yen", [[1, "¥ yen yuan 元 円"]]),
  ...dimension("ringgit", [[1, "rm ringgit"]]),
]);

export const CURRENCIES: ReadonlySet<string> = new Set(["dollars", "euros", "pounds", "yen", "ringgit"]);
