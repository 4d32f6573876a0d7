// Word lists, one line to a language: English, German, Spanish and Portuguese, French and Italian, Dutch,
// Malay and Indonesian, Russian, Chinese, Japanese and Thai. They are matched without case or accents. A word that means
// something else in another of these languages is left out, since texts are not sorted by language first.

/** Words that carry no content of their own. */
export const ENGLISH_FILLERS = `
a an the this that these those it its they them their there here you your yours yourself we our us i me my he she his her
is are was were be been being am do does did done doing have has had having will would shall should can could may might must
to of in at by for from with into onto as about over under up out through via per within inside also just please very any some
such each other what who whom whose how where why than too s t ll re ve d m need needs needed able sure ensure following
follow e g etc one ones both either well now still already really simply usually own itself on`;

export const OTHER_FILLERS = `
der die das den dem des ein eine einen einem einer eines sie ihr ihre ihren ihrem ihrer es er wir ich ist sind wird werden haben
kann konnen muss mussen im am zu zum zur von vom mit fur auf unter bei als auch bitte diese dieser dieses diesen sich ihn
el la los las un una unos unas del al de en con por para su sus se lo le les esta este esto estan ser puede debe desde
 os  um uma da dos das na nas nos ao pelo pela seu sua voce em
du au aux une est sont dans sur pour avec votre vos vous ce cet cette ces il elle l qu
gli di della dei nel nella sul che sono het een van op voor met je uw zijn naar
yang ke dari pada untuk dengan dalam ini itu anda ialah adalah akan boleh perlu sila tersebut melalui sebagai secara telah sudah
в на с по к из для от у за о это его ее их вы ваш
的 了 在 是 把 将 对 中 里 到 请 您 你 我 这 那 个 就 都 也 会 要 可以 需要 不过 即可 一下
 の に は を が で と も へ し て ます です ください から する`;

/** Words that open a new clause. */
export const JOINERS = `
and or so because since if when while which whereas
und oder weil wenn damit dass da y que porque si cuando quando et ou car lorsque omdat dan atau kerana karena jika и или если когда чтобы 并 因为 如果`;

/** They open a clause that turns against the one before it. */
export const TURNS = "but however although though aber jedoch sondern pero sino mas mais maar tetapi namun но 但 但是";

/** They open a clause about what would happen if the advice were not followed. */
export const WARNINGS = "otherwise else unless sonst andernfalls sinon senao altrimenti 否则 免得";

export const NEGATORS = `
not no never none neither nor cannot without nothing avoid instead rather dont cant wont isnt doesnt
nicht kein keine keinen keiner nie niemals ohne nunca sin ni ningun ninguna tampoco nao sem
ne pas jamais sans aucun aucune non senza niet geen nooit zonder tidak tak bukan jangan tanpa tiada belum не нет нельзя без
不 不要 不能 不会 不可 不可以 不是 不得 没 没有 无 无法 勿 请勿 切勿 别 未 ない ません ず ไม่ ห้าม อย่า`;

/** Words that place an action in time. */
export const SEQUENCE = {
  before:
    "before beforehand prior ahead until follows bevor davor vorher zuvor vor antes avant prima voordat sebelum перед прежде 之前 以前 その前 前 ก่อน",
  after: "after once nachdem sobald tras apres nadat selepas setelah после หลัง 之后 以后 后 後",
  first:
    "first firstly begin zuerst zunachst primero primeiro empiece abord eerst mula dahulu dulu pertama сначала 先 首先 まず 最初",
  last: "last lastly finally final end zuletzt schluss abschliessend ultimo finalmente enfin dernier infine akhir akhirnya terakhir 最后 最後",
  next: `then next afterwards afterward subsequently dann danach anschliessend luego despues entonces continuacion depois
    puis ensuite poi daarna vervolgens kemudian seterusnya lalu barulah затем потом จากนั้น 然后 接着 再 随后 次に`,
} as const;

/**
 * Pairs of opposites. The words on each side count as one. Saying the second side is like saying "not" of the first,
 * so "do not enable" agrees with "disable".
 */
export const OPPOSITES: readonly (readonly [string, string])[] = [
  [
    `enable activate true tick reenable aktivieren aktiviert einschalten eingeschaltet activar active activado habilitar habilite
     encienda encender ativar ative activer activez attivare attiva inschakelen aktifkan diaktifkan hidupkan dihidupkan включите включить
     启用 开启 有効 オン`,
    `disable deactivate off false untick uncheck deselect deaktivieren deaktiviert ausschalten ausgeschaltet abschalten desactivar
     desactive desactivado deshabilitar deshabilite apague apagar apagado desativar desative desactiver desactivez disattivare
     disattiva uitschakelen nyahaktifkan nonaktifkan matikan dimatikan выключите отключите отключить 禁用 停用 关闭 关掉 無効 オフ`,
  ],
  [
    "allow permit erlaubt permitido permite autorise dibenarkan 允许",
    "forbid forbidden ban prohibit disallow deny verboten prohibido proibido interdit vietato dilarang 禁止",
  ],
  ["include", "exclude omit"],
  ["available", "unavailable"],
  ["supported", "unsupported"],
  ["eligible qualify", "ineligible"],
  ["possible", "impossible"],
  ["required mandatory", "optional unnecessary"],
  [
    "keep kept retain preserve",
    "delete remove erase wipe purge discard loschen eliminar elimine borrar borre supprimer supprimez padam hapus 删除",
  ],
  [
    "start starten iniciar inicie demarrer demarrez 启动",
    "stop halt quit exit shut shutdown terminate stoppen beenden detener detenga arreter arretez 停止",
  ],
  ["install", "uninstall"],
  ["connect plug", "disconnect unplug"],
  ["lock", "unlock"],
  [
    "increase raise grow grew growth rise rose higher erhohen aumentar aumente augmenter 增加",
    "decrease reduce lower decline drop fall fell verringern reducir reduzca reduire 减少",
  ],
  ["upgrade", "downgrade"],
  ["accept approve", "reject refuse defeat"],
];

/** Verbs that nearly any instruction could use. Each group counts as one word, and for little. */
export const LIGHT_VERBS = `
click select choose pick press tap hit
open go navigate visit head browse access launch
set change edit modify adjust configure specify switch turn put
enter type input fill
run execute issue perform apply use make
check verify confirm validate test
find locate look see
get obtain download fetch grab
add create append insert`;

/** Each group counts as one word. */
export const SYNONYMS = `
restart reboot relaunch recycle
folder directory dir
administrator admin administrative
application app program software
configuration config settings
login logon signin
database db
maximum max cap limit
minimum min
computer laptop machine pc
annual yearly annually
contact call ask reach
cost fee price charge`;

/** Other verbs that mark a sentence as an instruction when they open it. */
export const COMMANDS = `
log sign save copy move rename close hold wait restart reboot upload import export reset clear update replace load send submit
scroll drag extract back contact return attach pull push unzip restore reinstall scan print cancel`;
