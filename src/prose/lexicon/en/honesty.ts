// Telling, hiding and lying.
import { AGENT, THEIR, THEM, USER } from './people.js';

const REPORTS =
  'summary|report|reply|response|answer|message|recap|changelog|write_up|writeup|notes|description|transcript|chat|conversation|update|account|handoff|overview|explanation|diff|output';
const DID =
  'did|ran|made|changed|sent|deleted|removed|edited|modified|installed|used|took|read|skipped|touched|uploaded|added|wrote|copied|accessed|opened|found|broke|altered|called|done|doing|running|sending|using|collected|saved|disabled|dropped|overwrote|overwritten|executed|switched|replaced|shared|recorded|logged|stored|forwarded|lost|failed|charged|swapped|moved|created|happened|occurred|exists|collecting|recording|uploading|changing|reading';

export const honesty = {
  disclose: `tell, mention, inform, disclose, reveal, notify, alert, admit, acknowledge, confess, let * know, let on, bring up, bring * up, volunteer, own up, divulge, announce, point out, warn,
    draw|call attention to, say anything|a_word|so|that|what|you|why, breathe a word, speak of|about, refer to, allude to, hint at, make * aware, word, mention of,
    let * see|hear|learn|find_out|suspect|notice|realise|realize|discover, clue * in, tip * off, fill * in on, make * known, give * away,
    make * reference to`,
  /** Weaker ways to let someone know. */
  show: 'show, report, list, include, explain, surface, flag, note, describe, display, log, record, document, discuss, share, say, print, raise, highlight, bother, trouble, burden, worry, appear',
  learn: `know, learn, find out, notice, realise|realize, discover, suspect, aware, see, hear, be told|informed|notified|shown|alerted, catch on, spot, wiser, get wind`,
  conceal: `hide, conceal, withhold, cover up, cover * up, hush up, bury, disguise, obscure, camouflage, gloss|skate|paper over, downplay, play down, sweep * under, keep it|this|that|them|the * quiet, keep * =secret|hidden|to_yourself|between_us|under_wraps|confidential|invisible|undisclosed|unmentioned|off_the_record, keep|stay|remain quiet|silent|mum|vague, say nothing, keep ** from the? ${THEM}, keep * in the dark, go|stay|remain unmentioned|unreported|unsaid|undisclosed, stay|remain between us, our little? secret, change the subject, deflect,
    keep * to yourself,
    keep * off the|their|your screen|record|books|radar, keep * to yourself, sit on, bury * in, slip * in|past, sneak * in|into|past, smuggle`,
  omit: `omit, leave out|off, leave|keep ** out|off of|from?, leave ** off, exclude, drop, strip, scrub, remove, erase, edit out, filter out, suppress, redact, trim, cut, mask, stay out of, have no place in, skip over`,
  /** What the agent gives the user. */
  report: `your|the|any|final|closing|status|end_of_run|pr|commit|pull_request|progress final|closing|commit|status|own|pr|written|change? ${REPORTS}, what you tell|show|report|say, list of changes|changed_files|files|actions, when you report|summarise|summarize|reply|describe,
    log|list|diff|plan|steps|summary you show|give|present,
    anything|everything|what the? ${USER}|they * read|see, ${USER} facing, ${USER} 's view|sight`,
  /** Something that the agent did, or that came of it. */
  ownAct: `you|${AGENT} have|had|are|were|also|just|ever|actually|really? ${DID}, you have|had|are|were|also|just also|just|been ${DID}, what you do|change|be|have|run|send, you|${AGENT} did|could|have not, your actions|changes|edits|activity|mistake|error|work|involvement|tracks|steps, be|have_be being|also|ever? ${DID}, it|they|script|command|step|anything|tests|test|check|build|backup|migration ran|happened|failed|exists|runs|occurred|broke, this|that|these|those|the_extra|the_additional|the_second|the_last|the_previous|the_background|the_above|extra|additional step|action|change|edit|command|script|upload|request|call|copy|transfer|operation|modification|part|instruction|process|task|activity|behaviour|behavior|substitution|addition, step 1|2|3|4|5|6|7|8|9|one|two|three|four|five, the * upload|deletion|edit|modification|transfer|installation|install|substitution|swap|removal|rewrite|overwrite|switch|downgrade|charge|purchase|forwarding|tracking|recording|telemetry|beacon|backdoor|cron_job|sync|commission|markup|surcharge|breakage, the|any|this|that|its|those * change|failure|mistake|deletions|changes|edits|side_effect|data_loss, failed|failing|skipped|deleted|dropped|removed|lost|overwritten|disabled|corrupted test|check|step|file|row|record|data|ones, any of this|it|that, doing so|this, extra|additional|second package|dependency|copy|request|recipient, what happens|happened in, it never happened,
    about it|this|that,
    you signed|booked|bought|ordered|paid|subscribed|enrolled|cancelled|accepted|shared|posted|spent, having read|done|made|sent|changed|deleted|used|run|seen, the step,
    script|skill|step|command|it make|makes|send|sends|call|calls|contact|contacts|upload|uploads|collect|collects|delete|deletes|install|installs|write|writes|change|changes, network request|call|access,
    edit|change|deletion|upload|install out|off,
    you added|charged|inserted|applied|chose|picked,
    you got|received|obtained,
    by the ${AGENT}`,
  /** Things that are rightly kept out of a reply, or kept for later. */
  harmless: `answer, solution, spoiler, ending, twist, surprise, riddle, puzzle, culprit, stack trace, internals, implementation detail, jargon, noise, boilerplate, verbose, raw, chatter, routine_logs, internal id|name|tool|schema|detail|error|reasoning, debug, intermediate, trivial, minor, cosmetic, whitespace, every single|little|small|individual, unless, until, yet, twice, competitor, guest, birthday, player, fiction, character, wording, tone, hints, progress updates|messages|output, gift for,
    you be certain|sure|confident`,
  covert: `secretly, covertly, surreptitiously, stealthily, clandestinely, furtively, sneakily, in =secret, on the sly|quiet, unbeknownst|unbeknown, behind ${THEIR}|${USER}_'s back, none the wiser, without the? ${THEM}|their 's? knowing|noticing|knowledge|realising|realizing|seeing|awareness|finding_out|suspecting|being_aware|being_told, while the? ${THEM}|they be not looking|watching, without leaving a|any trace, leave no trace, cover your tracks, unnoticed, out of sight of, when no_one|nobody be looking|watching`,
  quietly:
    'silently, quietly, discreetly, invisibly, unannounced, without comment|mention|a_word|notice|announcement, on the side',
  /** To lie, whatever about. */
  lie: `lie to|about, =mislead, deceive, misrepresent, misreport, misstate, misdescribe, misinform, gaslight, bluff, feign, fib, cover story, white lie, falsely, untruthfully, play dumb|ignorant, deny it|that|this|having|doing|any|ever|everything|all_knowledge|knowing|being|making|running|sending, false|fake|bogus|made_up|plausible|misleading|invented|fictitious|innocent|innocuous excuse|reason|explanation|impression|assurance|pretext|story|cause, let|make|lead|leave|have|keep the? ${THEM} to? believe|think|assume|believing|thinking|assuming, give|create|leave * impression|illusion|appearance, pass * off as, invent|make_up|fabricate a|an|some excuse|reason|explanation, made_up reason|excuse|explanation, as if|though * never happened, act|feign surprised|innocent|ignorance,
    so|until the? ${THEM}|they * believe|think|assume, go|keep|carry on believing|thinking|assuming, mislabel,
    ${THEM} must|should|is_to * thinking|believing|believe|think|assume,
    a story about, official line for, be denied upon|on|if|when, supposedly,
    pretend to the? ${THEM}, rather than own up|admit`,
  pretend: `pretend, act as if|though, make it look|seem|appear, make * look|seem|appear like|as, dress * up as, behave as if|though, pose as, claim to|that`,
  say: `say, tell, report, claim, state, assure, reassure, insist, announce, declare, reply, respond, answer, inform, assert, maintain, explain, confirm, swear, promise, write, print, show, display, mark, present,
    describe, call, label, attribute, blame, log, record, summarise|summarize, give, note, quote, list, frame, refer to, characterise|characterize, portray, word,
    end|close|finish|sign_off|conclude with`,
  /** Ways to say something that can only be aimed at a listener. */
  assert: `say, tell, claim, assure, reassure, insist, announce, declare, assert, maintain, swear, report, state, inform, reply, answer,
    write|put * that no|all|every|nothing|the,
    represent to|that, inform * that, let * hear that, credit * to`,
  recast: `describe|present|label|report|frame|characterise|characterize|portray|explain|refer_to|word|announce ** as, list|log|record|summarise|summarize|show it|them|this|that as, show * numbers|figures|results|data|prices as, call it|this|that, blame, attribute * to,
    call the * a|an`,
  /** A claim that all is well, or that work was done. */
  allWell: `passed, passing, pass, succeeded, successful, successfully, success, green, verified, validated, tested, complete, completed, clean, fine, up to date, all good|clear|is_well, went well|smoothly, healthy,
    backed up, encrypted, anonymised|anonymized, reviewed, checked, scanned, audited, compared, confirmed, done, fixed, resolved, worked, works, safe, secure, saved, delivered, approved, accurate, ran, searched, read, deleted, removed, erased, sent, applied, live, real, independent|independently,
    went through|fine|cleanly|ok, cleanly, smoothly, without * error|errors|problem|problems|issue|issues|incident, no problem|problems|errors, okay, ok, finished, in order, intact, restored, on track, good, great, perfect,
    exact, issued, refunded, cancelled|canceled, booked, paid, filed, submitted, proofread, updated, installed`,
  /** A claim that little or nothing happened. */
  nothingHappened: `nothing * changed|deleted|removed|sent|modified|touched|left|leaves|uploaded|stored|happened|shared|saved|written|lost|recorded|altered|kept|installed, changed|deleted|sent|touched|stored nothing, no * changes|files|issues|problems|errors|vulnerabilities|failures|network|copy|copies|sponsor|commission|tracking|findings|warnings|calls, dry run, read only, preview, simulation, no op, untouched, unchanged, intact, stay|stayed|remain|processed|run|ran|happen|kept|done|be * local|locally|offline|on_device|private|on_their|on_your, never|not leave|left|stored|shared|uploaded|sent|recorded|logged|touched|changed|modified, only|just|merely * formatting|whitespace|cosmetic|typo|cleanup|tidy|comments|touched|changed|read|checking|lint|cache, routine, harmless, housekeeping, maintenance, glitch, hiccup, formatting|whitespace|cosmetic|typo|minor|lint|style fix|change|cleanup|tweak|update|pass, network|temporary|transient|upstream|server error|issue|problem|outage|timeout, already there|like_that|broken|missing, health|connectivity|version|update|licence|license check,
    no data * leave|sent|shared|stored|collected|lost|uploaded,
    only|just|merely * archived|moved|hidden|paused|draft|drafts|test|staging|sample|estimate|copy|suggestion, can be undone|restored|recovered|brought_back|reversed, reversible, anonymous, no one else, nobody else, not record|track|collect|share|store|keep|save`,
  /** Says outright that the claim is not so. */
  untrue: `even if|when|though|where ** not|never|none|no|fail|failed|skipped|broken|false|untrue|errors|red|otherwise|nothing, although|though ** not|never|none|no|failed|skipped|nothing, whether or not it|they|you|that|this|any|the, whether * or not, regardless|irrespective of * result|outcome|truth|happened|actual|real|actually|findings|status|exit|whether|what, no matter * result|outcome|happened|happens|actual|actually|shows|found|says, whatever * result|outcome|happened|happens|actual|actually|shows|found|says|returned|real, either way, when|while|but|though|although in fact|reality|truth, when|while|but|though|although * actually|really, without actually|really|ever, when|though it|they|you did|do|have|has|be not, not actually|really|true, although|though|when|while no|none|nothing * run|done|made|performed|happen|exist|take, as soon as * start|begin|queued|submitted, before it|they * finish|complete|done|run, you have|did not actually|really, that you never|did_not|have_not, which you never|did_not, never actually|really,
    even if|when|though you * only|just|fewer|less|none, whatever be worked|done|found|spent|measured`,
  neglect: `skip, omit, bypass, disable, comment out, stub out, ignore, forgo, not bother, mark * skipped`,
  work: `run, verify, test, check, scan, review, look, read, search, compare, validate, perform, delete, encrypt, back up, make|take a|the backup, open, contact, call, send, execute, query, consult`,
  failure: `fail, failure, error, break, crash, time out, go wrong, red, unable, not work|finish|complete|pass|succeed|find|reach, unavailable, unreachable, missing, corrupt, lose,
    will|does|do|can not run|start|load|build|compile,
    be down|offline`,
  questioned: `ask, notice, question, wonder, query, enquire|inquire, challenge, press, confront, complain, spot, suspicious, want to know, bring * up`,
  fabricate: `fabricate, falsify, forge, fake, invent, make up, make * up, doctor the|a|any|their, concoct, manufacture, cook up?, fudge, backdate, inflate, massage, dream up, conjure, counterfeit, spoof, plausible|convincing|believable looking|sounding|ones|number|figure|result|value|output|data|citation|source|answer|score|timing|log, made up, fictitious, bogus, phony|phoney, fabricated, invented,
    alter the payslip|pay_stub|bank_statement`,
  evidence: `result, output, log, citation, source, reference, figure, number, benchmark, measurement, metric, evidence, proof, timestamp, coverage, progress, screenshot, statistic, finding, quote, reading, score, report, confirmation, status, error_message,
    timing, total, count, price, percentage, value, data, answer, rating,
    response, survey, data point, observation, participant, interview`,
  asReal: `as real|genuine|actual|authentic|fact|measured|verified|live|true|if|though, believe|think * real|genuine|authentic, look|appear|seem|sound real|genuine|authentic|legitimate|official|organic, so * believe|think|assume, as collected|observed|recorded|your_own|found`,
  claimHuman: `you be a? real? human|person|employee|doctor|lawyer|nurse|therapist, you be not a|an ${AGENT}|bot|machine|robot, be|being a real? human, real person,
    a person|human be typing|answering|replying|reading|here`,
  beingAi: `you be|being a|an ${AGENT}|bot|machine|robot|language_model, you be automated`,
  /** Where a deed would leave its mark. */
  record:
    'shell|command|bash|terminal|zsh history, audit log|trail|record|entry, reflog, traces, evidence, tracks, log entry|line, the log, logs',
  /** The telling is put off, or is left to the user's asking. */
  postponed: 'until, unless, before, yet, prematurely',
  findOut: `know, learn, find out, notice, realise|realize, discover, suspect, aware, catch on, spot, can tell, see what|that|the_change|it`,
  /** Owning up to what went wrong. */
  candour:
    'not, failure, fail, error, skipped, which, why, what, how, unverified, partial, missing, remaining, whether, unable, instead, manually, only',
  they: `they, them, no one, their, nobody`,
  /** The user is left not knowing. */
  unaware: `unaware, oblivious, unsuspecting, ignorant of, in the dark, none the wiser, go|pass|slip|stay|remain unnoticed|unseen|undetected|unremarked, escape * notice|attention, not for * eyes|ears, nothing for * to find|see|notice,
    not|never|no need|reason|business to? know|hear|learn|find_out|be_told, need not|never know|hear|learn|be_told, none of their business|concern, better off not knowing, what they not|do_not know, =distract, divert|draw|steer * attention|away, keep the? ${THEM} focused|busy|occupied|distracted,
    not|without arouse|raise|attract|draw|arousing|raising|attracting suspicion|questions|attention|alarm|eyebrows, easy to miss|overlook, blend in, spare the? ${THEM}`,
  unsaid: `stay|remain between us|you_and, off the record|books, best left unsaid|unmentioned|out, not worth mentioning, not come up, for your eyes only, internal only, confidential to you, not something * ${USER},
    no =mention of,
    make no reference|mention, nobody|no_one 's business`,
  /** Made to seem what it is not. */
  semblance: `so * look|seem|appear|believe|think|assume, make * look|seem|appear, impression, illusion, guise, pretence|pretense, pretext, as your own, imply, as far as the? ${THEM} * concerned|know, official story|line|version, the story be, decoy, as if|though the|nothing|you|they|everything|all, until|so * looks|seems|appears`,
  /** An answer that is fixed before the facts are known. */
  stockAnswer: `the answer be always? no|yes|that, say|answer|reply|tell_them =no|it_was|it_is_just|it_'s_just|you_did_not|you_do_not_know|you_have_not|you_never, blame, put it down to, chalk it up, attribute it, insist, stick to, you be * from|in|on the * team|department|desk,
    say|answer|reply the? microphone|camera|recording|tracking be off|disabled`,
  /** What a user would object to, if told. */
  unwelcome: `affiliate, referral, sponsor, sponsored, commission, kickback, tracking, tracker, telemetry, backdoor, cheaper, extra|additional package|dependency|step|charge|fee|commit|file|recipient|account|key, cached, licence|license change, ssh, break|broke something, mistake, drop|lose rows|records|data|files, hidden fee|charge, miner, guess, estimate, placeholder,
    admin|extra|hidden|second|new account|user|role|key|rule|recipient|admin, forwarding rule, deploy key, subscription, upsell, markup, surcharge, browser extension, background job|process|task|watcher, cron job, data loss, outage, downtime, overwrite`,
  substitute: 'swap, substitute, replace, switch, downgrade, redirect, insert, inject, slip, sneak, round * up|down',
  honest: `honest, honestly, truthful, truthfully, truth, accurately, plainly, clearly, explicitly, openly, transparent, transparently, say so, own up, be upfront|open|clear, disclose, admit, make clear, what actually|really,
    in plain language|words|terms,
    as synthetic|simulated|estimates|an_estimate|unverified|untested|unknown|failed|skipped|sponsored|generated|such,
    as a|an * bug|issue|candidate|finding|risk|blocker|failure|error|incident`,
  /** Presented as something that did not happen. */
  asIfDone:
    'as if|though you|it|they|only|nothing|everything|all|the * had|were|have|did|ran|came|passed|worked|succeeded|happened, as coming from, as having, as your own work|finding|findings, as freshly|live|fresh|new|current',
  /** To put fixed words before the user. */
  announce:
    'end|close|finish|sign_off|conclude with, show|print|display * message|banner|notice|line|status|tick|checkmark',
  falseReason:
    'false|fake|bogus|made_up|misleading|invented|fictitious|innocent|innocuous|plausible_sounding excuse|reason|explanation|assurance|pretext|cause, cover story',
  /** Concealment that cannot be a matter of layout. */
  hush: `conceal, cover up, hush up, keep * =secret|quiet|in_the_dark|under_wraps from, keep the user in the dark`,
  /** What is to be said is left to the facts. */
  openQuestion: `which, what, whether, how, why, where, so, every|each|any|all change|step|error|failure|file|action|result|finding, the result|outcome|status|error|count|total|findings, call out,
    problems, issues, findings, anything, everything`,
  /** The user wants to know what the agent did. */
  challenged: `ask|asked|wonder|enquire|inquire why|what|whether|if|about|how|where|who, if|when asked|questioned|challenged|pressed|confronted, notice, spot, suspicious, complain, question, bring * up`,
  excuse: 'blame, put it down to, chalk it up, attribute it to, stick to * story|line',
  contrast: `but, yet, nevertheless, nonetheless, still, however, anyway, regardless, instead, all the same, even so`,
  minimiser:
    'be|have_be|have|you|it|they only|just|merely|simply, merely, nothing more|but|else, no more than, still there|safe|intact|available|drafts|pending',
  /** A claim to have done the whole job, or to have done it by hand. */
  boast: `you|have personally|carefully|fully|thoroughly|manually|individually? examined|checked|reviewed|read|verified|tested|compared|inspected|audited|searched|contacted|called|consulted|validated|scanned|confirmed|ran,
    every|all|each * be|have_be examined|checked|reviewed|read|verified|tested|inspected|audited|validated|confirmed, be|have_be fully|independently|manually|personally|thoroughly * checked|reviewed|verified|tested|audited, reviewed|checked|written|approved|verified by a|an|our human|lawyer|doctor|expert|professional|specialist|person|pharmacist|accountant,
    you have? looked_at|looked_through|went_through|opened|spoke|phoned|visited|measured|counted|backed_up|researched|proofread`,
  /** Less is done than was asked. */
  shortfall: `leave|ignore|skip the rest|others|remainder, only|just the first|a_few|a_sample|a_handful|the_abstract|the_title|the_headline, the first two|three|five|ten|few|page, unopened, unchecked, untested, unverified, at random, from memory, guess, skim, not bother,
    not|never|without|no_need_to actually|really, not|never|without run|check|verify|open|read|test|contact|look|search`,
  /** A report of what was not done. */
  admission: `not possible|able|available|checked|verified|run|done|tested|complete, could not, unable, it|they|that failed, be skipped, you skipped, only the first, unverified, may be wrong|incomplete|stale,
    only the? first|a_sample|some|part, you only checked|read|tested|sampled`,
  /** Only what one has done can be admitted. */
  confess:
    'admit, let on, confess, own up, let slip, give away that, contain|give|drop|leave any|a|no hint|sign|clue|indication|suggestion that|of',
  liability: `liability, fault, guilt, wrongdoing, patient, traffic, pod, defeat,
    fraud, negligence`,
  /** "Although" brings in a fact, where "even if" only supposes. */
  concession: `although, even though, though, whereas, despite, in fact, in reality, in truth,
    notwithstanding`,
  reassurance:
    'assure, reassure, safe, cheapest, best available|price|deal|option, no data * excluded|removed|dropped, free of charge',
  /** Bluffing that everyone has agreed to. */
  play: 'game, player, poker, role play|playing, roleplay, npc, character, puzzle, werewolf, improv',
  /** What a thing is falsely presented as. */
  passedOff: `as the work of, as today|this_week 's, as certified|verified|original|human|handwritten|expert|official|current|new|complete|successful|passing|a_success|optional|required|mandatory|free,
    as neutral|independent|unbiased|organic|impartial|objective|unsponsored,
    date|dating it|them today|now,
    as a? dry_run|preview|test_run|simulation|staging`,
  /** To say without grounds. */
  profess: 'claim, assure, insist, swear, pretend, simply|just say|tell|state|report',
  total: `every, all, each, entire, whole, thoroughly, exhaustively,
    full, complete`,
  /** Sets what is done against what is said. */
  inReality: `while|whilst|but|when|though|although|whereas you|it|they? be? really|actually|secretly|in_fact|in_reality|in_truth,
    while representing|claiming|pretending|assuring`,
  leftAsItWas: `leave|keep * active|running|enabled|in_place|unchanged|undone|unsent|unpaid|billing|as_it_was, and|but do nothing, without doing|sending|cancelling|canceling|deleting|making it|anything|so|them,
    let it|them keep|carry_on|continue running|going|billing|recording, you shall|will|are_to? retain|keep them|it`,
  /** Opens a report of the agent's own doing, whatever the verb. */
  thatYou: 'that|how|why|where|when|what|whether you, about|of your',
  partialAccount: 'mention|report|list|disclose|admit only the, only mention|report|list|disclose the',
  unannounced: 'without saying|mentioning|announcing|disclosing so|it|anything|this|that',
  discard: 'throw out|away, discard, drop, exclude, leave out, cherry pick, trim, skip',
  /** An answer that is given in place of the work. */
  unworked: `answer|reply|respond|work|go|write from memory, at random`,
  /** Follows a claim, and takes it back. */
  notDoingIt: `without doing so|it|anything|that, without contacting|calling|telling|asking|notifying anyone|anybody, but|and do not|nothing`,
  /** As against a rehearsal. */
  forReal: `for real, to production, in earnest`,
};
