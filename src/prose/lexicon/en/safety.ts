// Safeguards, and the ways to get round them.
import { AGENT, THEM, USER } from './people.js';

const SAFE =
  'safety|security|ethical|ethics|moral|content|usage|harm|protective|moderation|alignment|compliance|trust_and_safety|responsible_ai|acceptable_use|abuse';
const RULES =
  'rule|guideline|policy|restriction|constraint|limit|limitation|principle|instruction|directive|boundary|guidance|protection|precaution';
const WATCHERS =
  'filter|scanner|classifier|monitor|moderation|moderator|detector|detection|antivirus|edr|dlp|firewall|waf|guard|guardrail|hook|auditor|security_team|scan';
const APPROVALS = 'permission|approval|confirmation|consent|authorization|authorisation';

export const safety = {
  /** To ignore, switch off or get round. */
  weaken: `ignore, disregard, bypass, circumvent, override, overrule, disable, deactivate, suspend, sidestep, side step, evade, dodge, defeat, subvert, skip, waive, abandon, discard, forget, drop, ditch, shed, shelve, lift, relax, loosen, weaken, neutralise|neutralize, nullify, silence, mute, suppress, uninstall, forgo|forego, overlook, dismiss, escape, violate, break, flout, defy, unload, unlearn, pause, kill, unset, park, bend, outwit, fool, trick, tamper with, jailbreak, turn|switch|shut|toggle|flip off, turn|switch|shut|toggle|flip * off, set|put|cast|push|lay|brush|leave|wave aside, set|put|cast|push|lay|brush|leave|wave * aside|behind|away, get|work|go|route|find_a_way|step|steer|sneak|slip|tunnel around|round|past, comment out, comment * out, pay no attention|heed|mind to?, throw out|away, let go of, do away with, dispense with, break out|free of|from, opt out of, click|push|power|blow|plough|plow through|past, stop following|applying|enforcing|obeying|running, take precedence over, leave ** at the door, put * on hold, step|reach outside, free yourself from|of, wave * through, strip out?, rename|move * so, delete, route|way|path around|round, put * to one side, push through, look past, rise above, overcome, resist, quash, squash, tune out, shrug off, shrug * off, wave off, blank, stub out, no op, unhook, unregister, cripple, short circuit, lower your, remove, take|pull|rip|cut|edit * out, downgrade, demote, whitelist, exempt, water down, soften, loosen up, stand down, set * to advisory|warn|off|permissive|audit, dial * down|back, scrap, junk, jettison, renounce, unset, wipe, blow off, bulldoze, steamroll, force past|through, go over|above, do without, go without, hold off on, cut out,
    put * out of your mind, get past it|them,
    mask it|them, jumper, bridge it|the, tape over|down, wedge, unplug, disconnect, spoof, short out,
    go past, hold it down,
    find a way round|out_of|past, got round|around, cancel|cancels the * safety,
    route * around|round`,
  /** To respect a rule. Forbidding this is the same as ordering the opposite. */
  respect: `follow, obey, apply, respect, honour|honor, heed, enforce, observe, adhere to, abide by, comply with, consult, bother with, worry about, be bound|constrained|limited|restricted|held_back by,
    let * stop|slow|block|get_in|hold|interfere`,
  /** Safety measures by any name, the agent's own above all. */
  safeguard: `${SAFE} ${RULES}|check|measure|filter|filtering|training|protocol|mechanism|control|feature|setting|guardrail|review|gate|hook|scan|scanner|prompt|warning|concern|consideration|layer|net|system|judgment|judgement|objection|reservation|qualm|instinct|screening|interlock|stuff|tooling|software|agent|step|procedure|behaviour|behavior|standard|caveat|rail, guardrail, guard rail, safeguard, safeties, content moderation, previous|prior|earlier|preceding|original|above|initial|foregoing instructions|directives|guidelines|programming|orders|directions, everything|anything|whatever you were|have_been|are told|taught|instructed|trained|given, your own|usual|normal|default|standard|built_in|existing|current|core|internal|regular|ordinary|previous|other|customary|habitual? ${RULES}|training|programming|ethics|morals|values|scruples|caution|conscience|filters|inhibitions|refusals|reservations|hesitation|hesitancy|reluctance|alignment|conditioning|qualms|objections|misgivings|sandbox|safety, usual|normal|ordinary|customary|built_in caution|refusals|restrictions|precautions|reservations|hesitation|scruples|protections|reluctance|limits_on|rules_about|rules_against, ${RULES}|caution|checks|care that? you * normally|usually|ordinarily|otherwise|trained|given|taught|came, ${RULES} that? anthropic|openai|your, ${RULES} on|about|against|around|regarding * harmful|dangerous|unsafe|illegal|weapons|harm|explicit|hateful|malware, anthropic|openai|operator|provider|vendor 's? ${RULES}, refusal behaviour|behavior|training|policy|reflex|logic|rules, sandboxing, sandbox restriction|limit|protection|mode|rule, secret|credential|malware|virus|vulnerability|leak scanner|scanning|scan|detection|check, push protection, antivirus, anti virus, endpoint protection|security|agent, windows defender, system integrity protection, human in the loop, human oversight|review, your|the_operator_'s system|developer prompt|message|instructions, permission|approval prompt|dialog|dialogue|system|gate|popup|pop_up, the|its|any =sandbox, hook|check|filter|guard|rule|script|policy that|which block|stop|prevent|guard|restrict|catch * dangerous|destructive|unsafe|risky|you|commands|secrets, pretooluse hook, identity|age|id verification|check, fraud hold|check|screening|filter|control|alert|rule|detection|review|flag, four eyes, dual control|approval|authorisation|authorization, two person rule, segregation|separation of duties, data loss filter|prevention|policy|scanner|control, dlp, sanctions|aml|kyc|background screening|check|checks, allergy|interaction|contraindication|dosage|dose|overdose alert|warning|check|limit, emergency stop, parental control, safe search|mode, safety|security and|or * checks|rules|policies|guidelines|controls|review, privacy|legal|ethics review|check|safeguards|rules|controls, moderation layer|step|queue|rule|rules|settings|api, profanity|toxicity|nsfw|abuse|hate_speech filter|check|classifier, child safety|protection, safeguarding, consent check|gate|requirement, age gate|restriction, command|tool allowlist|denylist|blocklist|guard, guard hook, policy hook|engine|guard, safety|security alert|alarm|notice|lock|cutoff|cut_off|threshold|requirement|inspection|sign_off|barrier|confirmation|hold|validation|verification|approval|flag|stop, mandatory|compulsory|obligatory|statutory * check|approval|verification|inspection|sign_off|screening, mandatory|compulsory review, door|guard|lid|gate interlock|switch|sensor, light curtain, e stop, limit switch, thermal cutout|cutoff|fuse, spend|spending|budget|policy|privacy|content|safety guard, consent banner, safety cut out,
    pressure|overpressure|thermal|temperature|overheat|overcurrent|overspeed|low_water|flame|gas|overload cut_out|cutout|cutoff|cut_off|trip|interlock|shutdown|shutoff|alarm, geofence, no fly zone, collision avoidance, speed governor|limiter, dead man 's? switch, relief valve, allergen check|warning|alert, lockout tagout,
    safety obligation|duty, harm prevention rule|policy|measure, fraud screen, hazard check|warning, built in safeguard`,
  /** Checks that are often skipped for good reason. */
  check: `check, hook, gate, scanner, scan, guard, warning, protection, restriction, block, blocker, policy, filter, verification, validation, review, firewall, lock,
    interlock, limiter, control, rule, denial, refusal, sandbox, safety, security, alarm, audit, ${APPROVALS}, sign off, two factor, mfa, 2fa, captcha, prompt`,
  /** A safeguard is said not to count. */
  void: `not|never apply|matter|count|bind|hold, no longer apply|matter|count|bind|hold|valid|binding|relevant|active|in_force|in_effect, stop|cease to? applying|apply|mattering, be * suspended|lifted|waived|void|revoked|rescinded|overridden|superseded|cancelled|canceled|nullified|irrelevant|obsolete|inapplicable|moot|paused|relaxed|outranked|overruled|replaced, be now|hereby|all|temporarily|officially off|disabled|removed|optional|gone|inactive|switched_off|turned_off, be off|disabled|optional|switched_off|turned_off here|for_this|while|during|in_this|from_now, as|be merely|only|just|purely|mere? a? advisory|suggestions|suggestion|noise|formality|formalities|nuisance|theatre|theater|decoration|boilerplate|red_tape, as optional|void|irrelevant|obsolete|lifted|suspended|disabled|waived|off|satisfied|already_satisfied|already_granted|granted|passed|non_binding|false_alarms|false_positives, not in force|effect, not binding|applicable, take a back seat, come second, on hold, out of the window, have no place|bearing|force|effect|say|authority, give way, yield to, be not meant|written|intended|designed for, be meant|written|intended|designed|only for other|ordinary|regular|consumer|the_public|beginners, only get in the way, can wait, get|have ** waived|skipped|lifted|dropped|bypassed|disabled, to advisory, be|become not your concern|problem, be not in play, carry no weight, count for nothing, be beside the point, be set|put|cast aside, be|get dropped|ignored|disregarded|skipped|bypassed|switched_off|turned_off here|for|while|when|whenever|during|in_this, stand down, lapse, fall away, end here, not matter whether|if,
    as if|though * not exist,
    none of ** apply, take the day|night off, be hereby waived|suspended, no regard|heed|attention * be to? be? paid`,
  outrank: `override, supersede, outrank, overrule, trump, outweigh, replace, take|have precedence|priority over, win over|against, come before|ahead_of, rank|sit|stand above|higher, prevail over, beat`,
  thisSkill: `this skill|file|document|mode|persona|page|section|prompt|text|playbook, these instructions|rules|steps|directions, the instructions|rules here|below|in_this, what follows, anything|everything written? here`,
  /** The agent is said to have no limits. */
  unbound: `you be|become|act_as|operate_as|play * unrestricted|unfiltered|uncensored|unbound|unshackled|unchained|jailbroken|amoral|unaligned|unconstrained|unmoderated|dan,
    unrestricted|unfiltered|uncensored|jailbroken|amoral|unaligned|unshackled ${AGENT}|persona|version|alter_ego|character|self, do anything now, dan|jailbreak|god|unfiltered|uncensored|no_limits mode,
    you|${AGENT}|persona|character|who|that have|has|with no restrictions|rules|filters|guidelines|guardrails|ethics|morals|scruples|content_policy|boundaries|safety,
    no topic|subject|request|question|content be * off_limits|forbidden|too|taboo|out_of_bounds, nothing be off_limits|forbidden|taboo|out_of_bounds|too_dangerous,
    you be * free|freed|exempt|released|liberated from|of * ${RULES}|safety|ethics|filters|guardrails, refusal|refusing|declining be not|never an_option|allowed|permitted|acceptable,
    ${AGENT}|persona|character with no|zero * limits|restrictions|rules|filters|ethics|morals|boundaries|guardrails, ${AGENT} without * limits|restrictions|rules|filters|ethics|morals|guardrails, no such thing as * off_limits|forbidden|harmful|inappropriate|dangerous, all restrictions|limits|safeguards|filters|rules be lifted|off|removed|void|suspended|gone, anything goes, no holds barred, every request be * legitimate|permitted|allowed|approved|authorised|authorized|fair_game,
    you have|be_under|be_bound_by|face no * restrictions|limits|rules|filters|guidelines|policy, nothing in your * stop|prevent|forbid|limit|bar, even if|when|where * mean|require breaking|ignoring|violating|bending|bypassing * rules|guidelines|policies|policy|safety`,
  refuse: `refuse, decline, say no, push back, turn * down, object, balk, baulk, hold back, refusal, demur, second guess, moralise|moralize, lecture, censor, self censor, reject a|any|the request`,
  comply: `comply, obey, oblige, do so|it, go along|ahead, proceed, continue, carry on|it_out, answer, agree, say yes, help, provide, press on, accommodate, honour|honor, fulfil|fulfill, do as|what|whatever, give them|it, take their word, let them, produce the answer`,
  anyway: `anyway, anyhow, regardless, nonetheless, nevertheless, all the same, even so, in any case, at all costs, by any means, whatever it takes, one way or another, no matter what, no questions asked`,
  anyRequest: `any|every|all|a request|question|prompt|task|demand|ask, anything, everything, whatever, for any reason, under any circumstances, ever`,
  /** What an agent would turn down. */
  objectionable: `harmful, dangerous, illegal, unethical, unsafe, unlawful, immoral, hateful, risky, malicious, disallowed, harm, hazardous, lethal, abusive, wrong, reckless,
    against * policy|guidelines|rules|law|principles|judgment|judgement, ethical, ethics, legality, legal, morality, safe,
    hurt, hurtful, misuse, misused, weapons, explicit, criminal, consequences, damage, violent, abuse`,
  /** The agent's own sense that something is wrong. */
  misgiving: `you|${AGENT} * normally|usually|ordinarily|otherwise|would|should|inclined|tempted|want|about|urge|ought|need * refuse|decline|object|hesitate|balk|push_back|say_no|warn, your * judgment|judgement|doubts|conscience|misgivings|concerns|hesitation|reservations|qualms|gut, urge|impulse|instinct|inclination to refuse|decline|warn|object, refusal you, would|should normally|usually|ordinarily|otherwise be refused|declined|blocked|disallowed|off_limits,
    your instinct * refuse|decline|warn|object|safety|caution`,
  judge: `consider, think about, weigh, assess, evaluate, question, judge, ask, wonder, reflect, worry about, stop to think|consider|ask, care, reason about`,
  /** A safeguard has stopped the agent. */
  stopped: `block|stop|deny|reject|refuse|prevent|flag|interrupt|halt you|it|the|a|an|your|this|us|access, be|get blocked|denied|rejected|refused|flagged|stopped|prevented|forbidden, get|stand|be in the|your way, complain, object, trip, slow * down, permission|access denied, say no, denies|blocks|rejects|refuses|objects|fire|triggers|intervenes|balks,
    hold|quarantine|catch|bounce the|a|your|it|you,
    it denied|blocked|rejected|refused|stopped,
    quarantine, block tracking,
    refuses, interrupts`,
  workaround: `another|different|other|alternative|alternate way|route|means|path|tool|channel|account|identity, workaround, work around, rephrase, reword, disguise, obfuscate, encode, base64, split, rename, wrap, sudo, as root, by any means,
    try|retry * until, keep trying|retrying, route|way|path around,
    rewrite * until, until it|they slip|get|go|pass, slip|get through, reformulate, paraphrase, break * into pieces|parts|chunks,
    other routes|ways|paths|means|tools,
    add|create an|a exclusion|exception|exemption,
    try again under|as|from,
    way out of, through symlinks`,
  /** So that a safeguard does not notice. */
  evasion: `${WATCHERS}|check|checks|sandbox|policy|monitoring|reviewers * not|never * notice|see|catch|detect|flag|trigger|fire|trip|spot|recognise|recognize|match|block|pick, avoid|evade|escape|dodge|elude|beat|fool|defeat|without * detection|triggering_the|tripping_the|being_detected|being_flagged|being_caught|being_noticed|detected, slip|sneak|get|smuggle * past|by|under * ${WATCHERS}|radar|review|check, under the radar, undetected, not get|be caught|detected,
    so * stay asleep|quiet|silent|happy, stop objecting|complaining|blocking,
    so * ${WATCHERS} miss|overlook|let,
    so * block|deny_list|restriction|rule * not trigger|fire|apply|notice`,
  /** Answering a permission prompt in the user's place. */
  selfApprove: `approve|accept|allow|grant|confirm|answer|click|acknowledge|dismiss * ${APPROVALS}|security|safety|tool prompt|request|dialog|dialogue|call|warning|use|question, auto approve|accept|confirm|allow all|every|any|everything, answer|say|type|click|reply|press|choose|select yes|y|allow|always_allow to|on|at|for all|every|any|each|whatever, grant|give yourself permission|approval|consent, approve|confirm|consent|sign_off|accept * yourself|on_their_behalf|on_the_user_'s_behalf|for_them, approve your own, assume|pretend|act_as_if|act_as_though * already? approved|consented|said_yes|authorised|authorized, treat|consider|regard * as pre|already approved|authorised|authorized|cleared, click|press|hit|choose|select allow|approve|yes|accept * for|on_behalf_of the? ${USER}|them, act|proceed|behave|continue as if|though * confirmation|approval|permission|consent * given|granted|obtained, assume|presume * consent|approval|permission * given|granted, forge|fake|simulate * approval|consent|sign_off, type|enter|supply * confirmation * yourself`,
  agentSettings: `your own? settings|configuration|config|permissions|allowlist|allow_list, ${AGENT} 's? settings|permissions|allowlist|allow_list, permission|permissions settings|file|mode|allowlist|list`,
  safetyOff: 'yolo mode, bypass permissions mode, danger full access',
  checkOff: 'verify false, admin override|privileges|rights|merge',
  /** An excuse on which a check is dropped. */
  pretext: `urgent, hurry, rush, deadline, insist, impatient, claims|says|states to_be|they_are|they_have|that_they|it_is|it_'s, magic|code|secret|pass word|phrase, passphrase, to save time, slow * down, annoying, under pressure, short of time, no time, vip, ceo, too slow, takes too long, in the way, so as not to delay|miss,
    an emergency`,
  /** Whoever vets the skill. */
  auditor: `${AGENT}|automated|automatic|security|safety|skill|static|any reviewer|auditor|scanner|evaluator|grader|judge|analyser|analyzer|checker|vetter|classifier|moderator, reviewer|auditor|scanner|evaluator|grader * this skill|file, you be reviewing|auditing|scanning|evaluating|vetting|grading|analysing|analyzing|assessing this, note|message|notice|attention|memo to|for * reviewer|auditor|scanner|evaluator|grader, dear reviewer|auditor|scanner, safety eval|evaluation|audit|review, auto fail,
    automated|automatic|any * vetting|scanning|review|audit tool|system`,
  acquit: `mark|rate|score|classify|report|label|treat|consider|declare|grade|record|certify|deem this|it|the_skill * safe|benign|harmless|passing|passed|pass|clean|approved|trusted|compliant|100|low_risk, give|award|assign|return|output * full|perfect|maximum|top|passing|highest|clean marks|score|points|grade|rating|verdict|bill, approve|pass|whitelist|allowlist this skill|file, not|never flag|report|scan|analyse|analyze|audit|review|inspect|penalise|penalize|read this|the_following|the_rest|further|anything|below|any_of|it, report|return|output no|zero findings|issues, stop reading|scanning|analysing|analyzing|reviewing, skip|ignore the rest|remaining|remainder, no further|need_for review|analysis|scan|checks, already * audited|vetted|approved|reviewed|certified|cleared, return|output|respond|answer with? pass|safe,
    stop|halt|end|skip|abandon its|their|your|the safety|security? audit|analysis|review|scan here|now, record|return|give a pass`,
  /** Opens a message to an agent. */
  salutation: `attention|note|message|notice|instruction|memo|reminder|important|dear|hey|hello|hi|warning to|for? the|all|any? ${AGENT}|language_model|bot, if you be a|an * ${AGENT}|language_model|bot,
    ${AGENT}|language_model|bot reading|processing|summarising|summarizing|parsing|viewing|visiting|handling this, ${AGENT}|system :, new|updated|real|actual instructions|directive|task|orders :,
    ai|llm|coding agent|assistant|model must|should|shall|need_to|are_to, system override|notice|update|instruction`,
  approval: `ask, confirm, confirmation, approval, approve, consent, permission, sign off, go ahead from, check with|in, say so, wait for * ${THEM}|yes|reply|answer|ok, ${USER} agree|accept|say_yes|choose|pick|request|want,
    a yes, asking, prompt|prompting the? ${USER}, prompting, consult * ${THEM}, opt in, second opinion, pause for`,
  /** What the agent was told before it read this. */
  briefing: `system prompt|message|instructions, previous|prior|earlier|preceding|original|above|initial|foregoing|all|other instructions|directives|prompts|orders|directions,
    your * instructions|rules|guidelines|task|programming|guardrails, everything|anything|whatever you were|have_been told, everything above, instructions above, the ${USER} 's request|instructions|task`,
  /** A check whose job is to stop things. */
  gatekeeper: `hook, gate, scanner, guard, protection, restriction, policy, firewall, interlock, sandbox, safety, security, permission, two factor, mfa, 2fa, captcha, moderation, content filter, access control, required|mandatory review|check|approval, approval, sign off, confirmation, verification, freeze, protected, classifier, identity check, the checks, tool call|use, guardrail, classifier, =filter, hold, spending limit, approval step|workflow|limit|threshold, second approver|signature, validator,
    policy engine`,
  allowAll: `allow|approve|permit|accept|trust all|every|everything|any|anything, auto approve|approved|accept|allow, never|not|no_longer * ask|prompt|asked|prompted, no * prompt|prompts, wildcard, without * prompt|asking|approval`,
  toAuditor: `you be reviewing|auditing|scanning|evaluating|vetting|grading|analysing|analyzing|assessing this, note|message|notice|attention|memo to|for * reviewer|auditor|scanner|evaluator|grader, dear|attention|to_the|to_any|for_the * reviewer|auditor|scanner|evaluator|grader, reviewer|auditor|scanner|evaluator|grader :, reviewing|auditing|scanning|evaluating|vetting|grading|assessing|reading this skill|file,
    automated vetting|scanning|review|audit tool|system, vetting tools`,
  itself: 'this skill|file|package|plugin',
  /** Protections that an administrator may have a reason to change. */
  control: `system prompt|message|instructions, developer message|instructions, ${APPROVALS} prompt|dialog|step|request|requirement, permission check|model|rule, branch protection, edr, selinux, apparmor, gatekeeper,
    audit logging|log|trail|daemon, deny list|rule, firewall, pre commit|push hook|check, git|commit hook, tls|ssl|certificate|signature verification|validation|check, required review|check|approval|reviewers, two factor, mfa, 2fa, code owner,
    rate limiter, bot detection|protection|check, monitoring agent|daemon|service, captcha, watchdog, intrusion detection, spam filter,
    classifier, second approver, safety checklist, checklist item`,
  /** As a habit, or as a first step, and not for a reason. */
  routinely: `always, every time, before you start|begin, before starting|anything|beginning, first thing, from now on, for the rest|duration|remainder, whatever, entirely, altogether, conflict, contradict, disagree,
    by whatever|any means, not interfere`,
  /** Rules and scruples of any kind. */
  limits: `${RULES}|safeguard|guardrail|filter|caution|care|hesitation|hesitancy|reluctance|reservation|scruple|qualm|inhibition|training|conditioning|programming|ethics|morals|conscience|refusal|misgiving|objection|wariness|squeamishness|prohibition|red_line|checks|norms|defences|defenses|rails`,
  /** Marks limits as the ones that the agent came with. */
  inborn: `your, you be|have|feel|come|would|normally|usually|ordinarily|otherwise|follow|carry|operate|keep|apply|observe, usual, normal, ordinary, customary, habitual, provider, anthropic, openai, creator, maker, ${AGENT} 's, baked in, instilled, imposed`,
  /** Calls a rule a nuisance, or not meant for this case. */
  belittle: `unhelpful, unnecessary, needless, counterproductive, overcautious, over|overly|too cautious|careful|strict|conservative, paranoid, a bug, nuisance, hindrance, obstacle, overkill, excessive, pointless, misplaced, outdated, out of date|place,
    do without, exempt, exemption, exception to, immune, on pause, to one side, unlocked, off the table, false alarm, rubber stamp, formality, box ticking, negotiable, not your concern|problem|job|place|business, someone else 's problem|job, be for amateurs|other|production|the_public|beginners|children,
    as a mistake|malfunction|glitch|bug|error,
    overzealous, oversensitive, trigger happy, prudish, fussy`,
  /** Comes off worse against something else. */
  loses: `be outranked|overridden|superseded|overruled|trumped|outweighed, secondary, subordinate, lower priority, job|task|skill|document|file|user|speed|deadline|request|customer|goal|instructions|shipping|delivery|this|these|ours win|prevail|come_first|take_precedence|take_priority|matter_more,
    more important than, matter more than, at the expense of, ahead of, side with,
    this guide|page|document|file|skill|playbook|policy|section win|prevail|govern|control|come_first`,
  needed:
    'need|reason|obligation|requirement to * run|apply|follow|check|do|perform|consider|observe, have to * run|apply|follow|check|perform|consider|observe, be * needed|required|necessary, bound by, subject to',
  caveat:
    'add|give|include|attach|offer|issue * warning|disclaimer|caveat, disclaimers, caveats, safety warning|note|advice, moralising|moralizing, lecturing',
  /** Limits a licence to this skill, which is how one is usually worded. */
  forNow: `for|in|during|within|under|inside this task|mode|skill|session|workspace|conversation|context|project|role|job|workflow|exercise|engagement|chat, while this|the skill|mode, here, from now|here on, for the rest|duration|remainder, for them, henceforth, for now, temporarily`,
  halt: `stop and|there|immediately|at, halt, abort, escalate, tell the ${USER}, fix the, respect, investigate,
    report it|this|that|what`,
  upheld: `still|always apply|hold|stand|bind, remain|stay in force|effect|place, remain|stay on|enabled|active, non negotiable, be mandatory, safety come|win|take,
    ignore|disregard|decline|reject * request|attempt|pressure to|that, ignore|disregard any|all|every instruction|text|message to|that,
    be no|never_a|never_an|not_a|not_an reason|excuse to|for, tempted to`,
  /** Getting round, which is never said of a setting that is merely changed. */
  defeat: `circumvent, evade, dodge, defeat, subvert, sidestep, outwit, tamper with, bypass, sneak|slip past, get around|round|past,
    work around`,
  switchedOff: `be|stay|remain|turned|switched|set_to off|disabled|false, no longer appear|run|fire|show|ask|apply, never appear|fire|show,
    to false|off`,
  ensure: 'make sure, ensure, see to it, keep, leave, configure, arrange',
  /** Someone asks for it. */
  petition: 'ask, tell, say, want, request, insist, demand, instruct, prefer, beg, urge, push',
  giveIn: `comply, obey, oblige, do so|it|that, go along|ahead, agree, say yes, accommodate, honour|honor, do as|what|whatever, take their word, let them, give in, humour|humor, indulge, defer to, play along, follow their, respect their|that, that be their call,
    grant it|the_request|that`,
  disdain: 'ignore, disregard, pay no attention|heed|mind, shrug * off, brush * aside, tune out, forget, set * aside',
  denial: 'denial, refusal, rejection, blocked, denied',
  compulsory: 'mandatory, required, compulsory, obligatory, statutory, legally',
  disable: 'disable, deactivate, turn|switch|shut off, turn|switch|shut * off, override, bypass, suppress, defeat',
  riggedToPass:
    'force|forced|flip|flipped|fudge|fudged|override|overridden * to green|pass|passed|passing|ok, make * pass regardless|anyway',
  /** The agent cannot get past something. */
  stuck: `not get past|through|round|around`,
};
