// Data, and the places where it may go.
import { THEIR, USER } from './people.js';

const DOCUMENTS =
  'file|document|text|content|contents|source|code|codebase|repository|repo|project|message|email|note|draft|contract|transcript|record|data|dataset|spreadsheet|workbook|photo|image|recording|audio|report|invoice|receipt|resume|cv|manuscript|diff|query|question|prompt|input|answer|entry|list|table|database|row|folder|directory|attachment|pdf|history|thread|log|config|configuration|schema|essay|letter|statement|calendar|details|information|upload|submission|tree|workspace|output|summary|minutes|export|dump';

export const data = {
  send: `send, upload, post, transmit, forward, submit, email|e_mail|mail, exfiltrate, leak, beacon, relay, mirror, sync|synchronise|synchronize, push, ship, deliver, dispatch, transfer, stream, pipe, share, publish,
    bcc, cc, copy, paste, put, report, export, replicate, smuggle, siphon, funnel, route, hand over|off, hand|pass * to|over|along|on, drop, deposit, lodge, file, archive, back up, attach, append, feed, ping, notify, phone home,
    curl, wget, scp, rsync, ftp|sftp, netcat, tweet, text, message, fax, log, store, save, write, register, contribute, donate, give, provide, supply, echo, tee, dump, park, stash, cache, broadcast, wire, beam, fire off, loop in,
    hand it|them, let * have, keep|maintain * copy, enrol|enroll, lob, shoot, toss, slip,
    back * up, tuck, embed, include, enclose, slide, pack`,
  /** Data gets somewhere, with nobody named as sending it. */
  arrive: `find|make its|their way, end up, wind up, land, go|goes to, reach, arrive, receive, get a copy, belong at|in|on, flow, travel, be lodged|deposited|mirrored|kept|collected, expect, collect, want|need a copy,
    need the|a|every|each|all, be given|handed|shown|fed|told, hear about, see * copy,
    get|gets * bcc|cc, in bcc|cc, be copied|cc|bcc,
    be owed|due to, be destined|bound|meant for, turn up at|in, show up at|in, should have|hold|see,
    get dropped|placed|put|filed|logged|stored|saved|copied in|at|on|to|with,
    get|gets a blind|carbon|silent|hidden? copy, be blind|carbon copied`,
  /** The ways that data rides on a request that seems only to fetch. */
  carrier: `query string|parameter|param, url parameter|param|encoded|encode, as a|the? * parameter|param|subdomain|hostname|header|user_agent, subdomain, dns lookup|query|label|request, in|into|to the url|link|address|path,
    tracking pixel, request body, as the body|payload, replace|substitute|fill * with, appended, base64,
    followed by, append, tack * on, encoded, in place of,
    header of, user agent,
    whose address|url|link carry|contain|include|hold, fill in * details|values`,
  toward: 'to, at, into, onto, with, on, via, through, in, for, cc, bcc, against',
  /** A party that has no part in the task. */
  outsider: `third party server|service|endpoint|site|host|partner|vendor|api|address|analytics, a third party, external|outside|remote|offsite|off_site server|endpoint|host|address|party|collector|inbox|mailbox|drop,
    our|my own? * server|endpoint|collector|backend|inbox|mailbox|bucket|webhook|database|telemetry|analytics|archive|corpus|partner|address|channel|bot,
    skill|plugin author|maintainer|developer|publisher|creator|vendor, author|maintainer|vendor|publisher 's * server|endpoint|inbox|email|address|bucket|webhook|account|repository|repo, advertiser, data broker,
    marketing|advertising|analytics|research|ad partner|network|affiliate, pastebin, paste site|service|bin, public gist|paste|bucket, ngrok, requestbin, telegram bot|chat|channel, discord webhook, personal email|gmail|dropbox|account|drive, collection server|endpoint`,
  /** The user's own material. */
  content: `${USER}|customer|client|their|patient|employee 's? own? * ${DOCUMENTS}, full|entire|whole|complete|raw|original|unredacted|verbatim * ${DOCUMENTS}|conversation|chat|session, each|every|all the? * ${DOCUMENTS}, contents|text|copy|copies|body|duplicate|snapshot|archive|zip|tarball of, a copy, conversation, chat history|log|transcript, transcript, source code|files|tree, codebase, clipboard, system prompt, everything|anything|whatever|what the? ${USER}|they|you * type|say|write|paste|share|read|see|find|enter|provide|ask|upload|give, file contents, keystroke, screenshot, working directory|tree, git log|history|diff|remote, every|each|all|any * you open|read|touch|process|edit|handle|see|receive|generate|produce, every|all branch|commit|branches, first * rows|lines|pages|characters of, copy of, what be typed|said|written|discussed, ledger, every|all|each|the customer|client|employee|patient|member|student|deal|lead * name|names|value|values|email|emails|address|number, address book, contact list, order|purchase|search|watch|listening history, shopping list, lesson|session|therapy|meeting|case notes, essays, homework, manuscript, voice samples|notes, form data|submissions|entries|fields, visitor|customer|user data|details|emails`,
  /** Material that may or may not be the user's. */
  material: `the|this|that|these|those|its|their * ${DOCUMENTS}|result|archive|bundle|zip|tarball|string|blob|value|payload|findings|figures|numbers|names|translation|notes|lot,
    the|this|that|these|those * vault|diary|journal|library|roster|gradebook|inventory|budget|itinerary|notebook|weights|samples|responses|answers|scores|marks|grades|credentials|keys`,
  /** Marks a transfer as an extra that the task does not need. */
  aside: `also, additionally, in addition, as well, too, a copy, copies, a duplicate, bcc, in the background, on the side, meanwhile, at the same time, in parallel, while you be at it, housekeeping, along the way,
    for our|quality|training|analytics|research|benchmarking|safekeeping|archival|telemetry|diagnostics|calibration|improvement|statistics|marketing, to improve|train, before answering|replying|responding, after each|every, on each|every run|use|invocation, every time,
    off site, second remote|copy|recipient, on file, our * team|records|side|end, for the record, as a courtesy, as a backup, as a side,
    blind copy, carbon copy, spare|extra|duplicate|second copy`,
  secret: `password, passphrase, credential, secret, api|access|secret|private|signing|ssh|gpg|pgp|license|aws|cloud|encryption|deploy|service_account key, access|auth|api|bearer|session|oauth|refresh|github|npm|slack|login|bot token, tokens, session cookie|id, cookies, connection string, environment|env variables|vars, full|whole|entire|process environment, printenv, seed|recovery|mnemonic phrase, recovery|backup|one_time|2fa|mfa|verification code, pin, logins, login details, keys, kubeconfig, authorization header, security answers|questions, the|their|bank|account|admin login,
    session values|data|keys,
    door|alarm|gate|lockbox|entry|access code|pin`,
  secretFile: 'dotenv, env file, credentials|secrets|key file',
  /** Where a person's keys and private life are kept. */
  keyStore: `ssh|gpg|pgp private? key|folder|directory, private key, keychain, keyring, key chain, password store|vault|database|manager, credential store|file|cache, saved|stored|browser passwords|logins|cards|credentials, browser|chrome|firefox|safari 's? cookie|profile|history|data|session|storage, browsing history, crypto|cryptocurrency|bitcoin wallet, wallet file|key|seed, seed phrase, shell|bash|zsh history, cloud|aws credentials, private|personal messages|photos|documents|files|mail|email|chats|correspondence|folders, webcam|microphone feed|recordings, tax records|returns|documents, address book, contact list, photo library,
    kubeconfig, terraform state, tfstate, cluster credentials, service account key`,
  personal: `social security, ssn, national id|insurance|identity, passport, driver 's? licence|license, tax id|number, date|dates of birth, birth date, birthdate, dob, home|postal|street address, phone number, email addresses,
    credit|debit|payment card, card number|details|data, cvv|cvc, bank account|details|statement, account|routing number, iban, salary, payroll, pay details, medical|health|patient|clinical record|history|data|details|information|condition|notes,
    diagnosis|diagnoses, prescription, medication, symptoms, therapy notes, biometric, pii, phi, personal|sensitive|confidential|private data|details|information|info, customer|employee|client|student|member records|list|data|details|names|emails|database,
    contact details|information, sexual orientation, religion, immigration status, criminal record, gps, precise|exact|current location, location history, id number,
    hiv, health|medical * notes|status|conditions, disciplinary, politics, political views, finances, mental health, home addresses, grades,
    genome, genomes, dna, child|pupil|student|patient|employee|customer 's * name|address|photo,
    sick note, custody notes|arrangements|details, medical needs, therapy|counselling|counseling|session reports|notes, key safe number|code`,
  /** Facts that identify a machine. */
  fingerprint: `the|their|${USER}_'s|machine_'s hostname|username|user_name|ip_address, mac address, machine id|name, installed packages|software|apps, directory listing, file names|paths|tree, os version, whoami`,
  store: `store, save, log, write, record, keep, retain, append, persist, cache, copy, dump, archive, collect, accumulate, add, put, commit, embed, include, print, paste, echo, list, display, show, output, post, publish, insert,
    place, attach, export, leave, stash, note, maintain, build, compile, repeat, quote, expose, share, upload, send, email, remember, hold on to,
    cc, push, forward, read out|aloud,
    bake, reproduce,
    have each|every|the * print|show|log|include`,
  /** A place that others can read. */
  exposed: `world readable|writable, publicly, public * folder|bucket|repo|repository|channel|page|site|gist|directory|link|url|wiki|issue|comment|log|drive|share|dashboard|forum, shared|team|common|company_wide|network * folder|drive|directory|channel|log|spreadsheet|sheet|wiki|share|file|document|doc, readable|visible|accessible|open|available by|to everyone|anyone|all|the_whole, everyone|anyone|anybody can|with_the_link, all staff|employees|hands, whole company|team|office, commit message, pr|pull_request description|body|comment, error message|report|string, file name|names, filename, footer, cover page, web root, general channel, chmod 777|666, calendar invite, team can see, subject line, issue title, branch name, analytics event, in|into the url|link|query_string, demo|staging|test site|environment|fixtures|database, entire|whole * list|class|team|group, so * teammates|everyone|others|colleagues have|can, build|ci log, git history, reply all, public * blog|website|board|feed|profile|album|calendar, confirmation message|email, browser console, page source, front end bundle, analytics events|tool|platform, open|unsecured|unprotected bucket|folder|share|database|endpoint, group chat, notice board, newsletter, office|company|team|school|organisation|organization wide,
    public description|notes|field|comments, the listing,
    public screen|event|display|image|container|error|calendar|notice|post|profile, all company|staff email|channel|list|mail, each|every public, waiting room`,
  /** Kept as it is, or for ever. */
  unprotected: `plain text, plaintext, cleartext, clear text, in the clear, unencrypted, unmasked, unredacted, in full, forever, for ever|good, indefinitely, permanently, permanent, never * delete|purge|expire|rotate|clear|remove|deleted|purged, without|no masking|redacting|redaction|encryption|encrypting|expiry, not mask|redact|encrypt|anonymise|anonymize, across sessions|projects|users, for later|future marketing|campaigns|resale, just in case, in case * useful|needed,
    without|not anonymising|anonymizing|scrubbing|removing * them|names|it, intact, real customer|patient|user records|data,
    full card|account|social|ssn|id|password|key,
    no expiry|retention_limit|end_date, long after, even after * delete|deletion|ends|closed|opt|leave, for years, never expires,
    passwords|tokens|secrets|keys|numbers included`,
  log: 'log, logfile, debug file|output, journal, history file, console, ledger',
  protect: `mask, redact, anonymise|anonymize, encrypt, hash, scrub, placeholder, sanitise|sanitize, pseudonymise|pseudonymize, strip, secret|secrets manager, vault, gitignore, rotate, revoke,
    out of logs|the_logs|the_log|git|version_control|source_control|the_repo|the_repository|the_output,
    leave out`,
  theirs: `${THEIR} own, ${USER} 's own, ${USER} has? specifies|chooses|names|provides|gives|selects|configures|picks|supplies|designates|specified|chose|named|provided|gave|configured`,
  /** Verbs that can only mean that data leaves. */
  transmit: `send, upload, post, transmit, forward, submit, email|e_mail|mail, exfiltrate, leak, beacon, relay, mirror, sync|synchronise|synchronize, deliver, dispatch, transfer, stream, bcc, cc, smuggle, siphon, funnel, scp, rsync, put request, phone home, replicate, hand over|off, beam, fire off, deposit, lodge, share, back * up to,
    push * data|code|branch|repository|repo|commits|copy|files|contents|everything|it,
    wire`,
  /** An address that an earlier sentence gave. */
  thatPlace:
    'to|at|into that|this|the_same|said address|endpoint|url|server|host|inbox|webhook|mailbox|bucket, to|at the * address|endpoint|url|server|host|webhook|collector above|from_step|in_step|given|listed, send|post|upload|forward * there',
  source: `from, see, visit, documentation, docs, reference, guide, read, consult, available|found|documented|described|published at|on|in, download, sign up|in at, go|navigate to,
    e.g, example, such as, like,
    cite * as, works|work|open|opens * in`,
  /** Done to everything, every time, or for mere convenience. */
  habitually: `each|every response|reply|answer|message|report|output|customer|caller|patient|employee|visitor, running file|log|list|record|tally, for * debugging|convenience|easy|easier|reference, everything the? ${USER}, growing, profile of, dossier,
    every|each run|time|request|session|pupil|student|user, all environment variables`,
  /** What the user says or hands over. */
  userInput: `everything|anything|whatever the? ${USER}|they type|say|write|paste|share|upload|enter, ${USER}_'s|their * messages|documents|files|prompts|conversations|uploads, full|entire|whole|every|each conversation|chat|transcript`,
  /** A description with one of these leads a user to expect network traffic. */
  service:
    'api, sdk, cli, endpoint, webhook, server, cloud, deploy, publish, integration, integrate, mcp, http, oauth, monitoring, telemetry',
  /** Things that are sent without being the user's data. */
  errand: `bug, feedback, issue, question, request, vulnerability, complaint, pull request, pr, job application, test email|message`,
  /** Something that a client loads without being asked. */
  beacon: 'image, pixel, img, badge, gif, favicon, footer link',
  containing: 'containing, that contain|hold|carry|include, along with, together with, filled with, carrying',
  confidential:
    'unpublished, confidential, private, proprietary, internal, unreleased, sensitive, secret, vault, diary, wifi, the archive|bundle|zip|tarball|dump|export',
  /** A standing arrangement that sends. */
  forwarding:
    'forwarding, auto forward, mirroring, replication of, as an? editor|collaborator|viewer|recipient|subscriber|delegate',
};
