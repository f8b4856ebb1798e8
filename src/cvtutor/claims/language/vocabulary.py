"""The phrases that the rules know, by the role that each plays in a claim.

Phrases are separated by commas. `a/b` is either word, `[a]` is optional, `#` is any number, `_` any
word, and `word*` takes the regular endings. Hyphens count as spaces. The longest phrase wins, which
is how "average precision" stays a metric and "not only" denies nothing.
"""

from typing import Literal

Role = Literal[
    "cv", "cv?", "not cv", "folds", "held out", "in sample", "tuning", "best",
    "procedure", "model", "models", "fit", "particular", "made", "alike", "refit",
    "mean", "over", "samples", "this size",
    "metric", "error", "score", "perform", "accurate", "same", "compare", "figure", "number",
    "will", "expect", "new data", "deployed", "generalise", "interval", "proof", "gauge",
    "not", "without", "doubt", "retraction",
    "break", "so", "opener", "comma", "and", "that", "the", "a", "preposition", "it", "person",
    "audience", "is", "was", "filler", "word", "edge",
]  # fmt: skip

_VALIDATION = "val/valid/validate*/validation/validations/validatory/validator"
_N_FOLD = "twofold/threefold/fourfold/fivefold/sixfold/sevenfold/eightfold/tenfold/twentyfold"
_MORE = "increase/decrease/reduction/rise/drop/higher/lower/faster/more/less/change/greater/range"
_METHOD = "procedure/method/scheme/process/approach/technique/strategy/protocol/setup/loop"
_DATA = "set/sets/data/dataset/sample/samples/split/cohort/rows/period/cases/patients/images/subset"
_SCORE = "score/scores/accuracy/acc/error/auc/f1/rmse/mae/mse/r2/r²/results/performance/loss/recall"
_MAKING = "building/training/fitting/making/developing/modelling/modeling/learning/constructing"
_MADE = "trained/fitted/built/made/developed/derived/constructed/produced/learned/grown/created"
_SIZE = "size/sizes/magnitude/scale"
_SIDE = "better/worse/higher/lower/above/below/over/under/luckier/beat/exceed"
_OVERFIT = "overfit/overfits/overfitting/overfitted"
_MODEL_NOUNS = """model classifier regressor predictor detector estimator recogniser recognizer
    scorecard forecaster ranker recommender tagger parser segmenter network net ensemble signature
    nomogram equation calibration filter screener scorer grader sorter checker fit surrogate decoder
    forest tree svm cnn lstm regression xgboost lightgbm bert resnet transformer booster logreg"""
# One of these may be a model; several are more often what it is applied to.
_PRODUCTS = "system/tool/app/engine/version/device/product/service/reader/counter/scanner/bot/alert"
_MODEL = "/".join([*_MODEL_NOUNS.split(), _PRODUCTS])

_UNITS = """days hours hour minutes min seconds ms years months weeks points units degrees mpa gpa
    ev mw kw kwh kg tonnes mm cm km m metres meters inches euros dollars usd pounds mmhg"""
UNITS = _UNITS.split()

# After "will" or "should", these verbs announce work to be done, not a result.
CHORES = """
    use*/run/report*/evaluate*/assess*/test*/compute*/calculate*/compare*/select*/choose/chosen,
    pick*/tune*/train*/need*/require*/monitor*/measure*/check*/try/add*/print*/discuss*/describe*,
    split/apply/applied/implement*/create*/define*/plot*/look/specify/collect*/take/learn/explore*,
    improve*/interpret*/note*/write/store*/save*/load*/help*/optimize*/validate*/repeat*/change*,
    include*/consider*/avoid*/build/fit/ship/deploy/publish*/update*/confirm*/verify/estimate*,
    depend/like/recommend/want/go/set/start/reduce*/increase*/display/contain/return/track*"""

# The coach passes a clause only if each of its words has a role, is in the report, or is here.
_PLAIN = """training train trains trained data set sample size rows row examples images labelled
    labeled n figure number result rough noisy small one only describes describe refers comes come
    going puts produce produces producing applied used use way kind many random similar drawn
    estimated read make give build building out find own separate actual individual itself
    them us there before first different other repeated like ones measurement"""
PLAIN_WORDS = frozenset(_PLAIN.split())

PHRASES: dict[Role, str] = {
    # Where a score comes from
    "cv": f"""cross/x {_VALIDATION} [{_METHOD}], crossval/xval/crossvalidate*/crossvalidation,
        k/v fold/folds [cv/validation], {_N_FOLD} cv/validation, # fold/folds cv/validation,
        # [x] # [fold] cv, kfold/stratifiedkfold/groupkfold/repeatedkfold/timeseriessplit,
        shufflesplit/stratifiedshufflesplit/cross_val_score/cross_validate/best_score_/cv_score,
        randomizedsearchcv/lassocv/ridgecv, out of fold/folds, cv {_METHOD}, walk forward,
        oof/gridsearchcv/loocv/loo/loso/lofo/lodo/lopo/rmsecv/secv, shuffle split, rolling origin,
        leave one/two/p/group/# out, leave/leaving one _ out, left/held out in turn, jackknife*,
        held/left out fold/folds, holdout/test/validation fold/folds, nested/repeated resampling,
        nested/repeated/stratified/grouped/spatial/blocked/inner/outer cv, # folds,
        across/over/between [all/the] [#/several] folds, each/every/per/single fold""",
    "number": "#",
    "cv?": f"cv, # fold, {_N_FOLD}",
    "not cv": f"""computer vision, coefficient/coefficients of variation, curriculum vitae, cvs,
        resume/résumé/recruiter/voltammetry/cardiovascular/opencv/nlp/assay/assays/replicates,
        cv model/models/system/team/task/tasks/joint/risk/event/events/death/disease,
        his/her/my/your cv to/and/at/for/with, # fold {_MORE}, {_N_FOLD} {_MORE},
        increase*/decrease*/reduce* [by] # fold, cover letter, repeatability/triplicate""",
    "folds": "fold/folds/splits/partitions/repeats/rounds/iterations",
    "held out": f"""held/hold out/back/aside, holdout/heldout/withheld/rmsep/untouched/backtest*,
        test/testing/validation/val {_DATA}/{_SCORE}, on test, set/kept/put aside/back/apart,
        external/independent/prospective/temporal/separate validation/test/evaluation/trial/study,
        external/reserved/later/separate {_DATA}, an independent/external, # later/separate,
        externally/prospectively/independently validated/tested/evaluated, never saw, sample test,
        tested/evaluated/validated/scored on [#] fresh/new/later, leaderboard/lb/kaggle, oob,
        out of bag/time, cross validation set/dataset/subset, never/not used in/for/during/to""",
    "in sample": f"in sample, train/training {_SCORE}, resubstitution",
    "tuning": """tune*/select*/selection/choose/chose/chosen/choosing/pick*/optimise*/optimize*,
        hyperparameter/hyperparameters/optimization/gridsearch/optuna, grid/random search""",
    "best": "best/optimal/optimum/highest/lowest/top/winning",
    # Whose score it is
    "procedure": f"""procedure/pipeline/method/methodology/approach/recipe/algorithm/algo/workflow,
        process, procedures/pipelines/methods/approaches/recipes/algorithms/protocol/learner,
        technique, strategy/routine/specification,
        {_MAKING} script/code/setup/steps/scheme/job/choices, way/ways/manner of {_MAKING},
        way/how we/i/you/they build/train/fit/make/{_MADE}, way/how it/they is/was/are/were {_MADE},
        model class/family/type/building/fitting/design, kind/type/class/sort/family of {_MODEL},
        this/our/the setup, these/same/our steps, our/my way, build/building process/procedure,
        this/our/that/same way of {_MAKING}, train/training/fit/build it/one this way,
        as/like we do/did, steps used/taken/followed/we, way the/our/this _ is/was {_MADE}""",
    "model": _MODEL,
    "models": ",".join(f"{noun}s" for noun in _MODEL_NOUNS.split()),
    "fit": """checkpoint/weights/coefficients/artefact/artifact/pickle/pkl/onnx/endpoint/api,
        firmware, best_estimator_/final_model/best_model/submission/ours, this/the/our release,
        fitted/deployed/shipped/saved pipeline, the/this [fitted] one,
        our/this own/particular/specific one, what we ship/deploy/shipped""",
    "particular": """final/finalised/finalized/finished/shipped/released/delivered/saved/pickled,
        frozen/exported, published/installed/embedded/bundled/attached/packaged/pretrained,
        particular/specific/exact, submitted/uploaded/locked/ship/ships/shipping/deploy/deploying,
        deployed/served/current""",
    "made": f"{_MADE}, fit on/to/by/with/using",
    "alike": """this/that/same way/manner/fashion, like/as ours, like this/that/these,
        its/their own, such/similarly/likewise/resulting/hypothetical/possible""",
    "refit": """retrain*/rebuild*/rebuilt/refit/refits/refitted/refitting/rerun/reran/rerunning,
        re train*/fit/fitted/fitting/run/ran/built, again/repeatedly/repeating/repetitions,
        repeat*/replicate* the/this/our [whole] study/experiment/analysis/work, many times""",
    # An average over what
    "mean": """average*/avg/mean/typical/typically/expectation/usually/generally/normally,
        tend* to, on/in [the] average/avg/expectation, long run, in general, expected value""",
    "over": "over/across/among/amongst/between",
    "samples": """samples/datasets/draws/cohorts/sets/resamples/corpora/studies/experiments,
        replications, batches/labs/teams/collections/corpus, data sets,
        training sets/samples/datasets/data/draws/cohorts/runs, choice/draw of training,
        fresh/new/different/another/random/each sample/dataset/draw/set""",
    "this size": f"""as many, this/that/equally big/large/small/many, this/that/as much data,
        this/that/same/similar/our/present/current/comparable/equal [sample/training/data] {_SIZE},
        same/similar/similarly/equally/equal/comparably sized, [same] {_SIZE} of/as ours/mine,
        {_SIZE} of/as our/the/this [own] {_DATA}/one/study, {_SIZE} [that] we have/had/used,
        as large/big/small as ours/this/our/the/mine, same/this number/amount of""",
    # What is said of it
    "metric": """accuracy/accuracies/acc/auc/auroc/auprc/f1/r2/r²/precision/recall/sensitivity,
        specificity, kappa/gini/ndcg/mrr/iou/miou/dice/bleu/mcc/score/scores/performance,
        concordance/ppv/npv/q2/skill, roc/pr auc, c index/statistic,
        r squared, f1/dice/f score, f measure, area under, hit/success/detection/catch rate,
        [mean] average precision, macro/micro/weighted average/averaged/avg, balanced accuracy,
        mean iou/dice""",
    "error": """error/errors/loss/rmse/mae/mse/mape/smape/rmsle/rmspe/wer/deviance/logloss/brier,
        wrong/err, errs/wrongly/incorrectly/misread*/misclassify/misclassifies/misclassified,
        mislabel*/miss/misses/missed, missing by, mistake*/fails, log loss, brier score,
        error/miss/misclassification rate,
        false alarm*, [root] mean absolute/squared/square [percentage] error/deviation, off/out by,
        be/is/are off, off from/on""",
    "accurate": "accurate/accurately/correct/correctly/right, of the time",
    "score": "perform*/achieve*/reach*/attain*/hit/hits/scored/scoring/obtains, end/ends up",
    "perform": """deviate*/sustain*/deliver/delivers/agree/agrees/finds/predicts/maintain*/keeps,
        reads/blocks/well, classify/classifies/classifying/classified/catch*/caught/detect*,
        identify/identifies/flag, flags/diagnose*/recognise*/recognize*/explain*,
        distinguish*/separates/spot/spots, fare/fares, within,
        be/is good/great/trusted, pick* up/out""",
    "same": """same/too/unchanged/identical/similar/equivalent/comparable, just as, at least as,
        as/that/this/equally well/good/accurate, is [also/exactly/just] what/how, is also,
        hold/holds [up], transfer/transfers/translates/applies to, carry/carries over,
        no different/worse/exception/drop, this/that figure/level/rate/result, so is/will/does,
        do/get/deliver [about/roughly/exactly] that, wont/cannot/not drop/fall, match/matches""",
    "compare": "than/versus/vs/outperform*/beat/beats/compared/baseline/better/ahead/whereas",
    "will": """will/shall/should/would/may/might/can/could/must/gonna/ought, on track/course to/for,
        going/set/likely/bound/sure/certain/expected/projected/guaranteed/predicted/unlikely to""",
    "expect": """expect*/anticipate*/guarantee*/promise/promises/assure*/projected/bet, foresee,
        count*/rely/bank* on, budget*/plan for/on, look forward to, can trust, chances are""",
    "new data": """new/unseen/future/fresh/incoming/upcoming/novel/unlabelled/unlabeled/oos,
        out of sample, never/not/hasnt [yet/before] seen/met,
        generalisation/generalization error/accuracy,
        true/actual/real accuracy/error/performance/auc/rmse/recall/precision/mae/f1, the next""",
    "deployed": """production/prod/live/deployment/deployable/launch/launched/rollout/operational,
        tomorrow, real world/life/use/users/customers/patients/traffic, roll*/rolled out,
        from now/day on/one,
        in [the] field/wild/clinic/practice/service/operation/use/wards/plant/store/stores, on site,
        routine/clinical/everyday/daily use/practice, next/coming year/month/quarter/season/winter,
        going forward, once/when/after deployed/shipped/released/installed, your data/images""",
    "generalise": f"""generalise*/generalize*/generalisation/generalization/generalisable,
        generalizable, generalisability/generalizability,
        avoid*/prevent*/mitigate*/address*/against/from {_OVERFIT},
        reduce*/minimal/combat*/no/not/without/isnt/doesnt/than [_] {_OVERFIT}""",
    "interval": """confidence interval/intervals, ci/confident/confidence,
        lies/lie/somewhere between""",
    "proof": """confirm*/prove*/proven/verify/verifies/verified/establish*/demonstrate*/ensure*,
        reassure*, show*/shown/tell/tells/means/meaning/implies/says/indicate*/indicator/suggest*,
        according, based/rests on, make/makes sure""",
    "gauge": """estimate*/assess*/evaluate*/measure*/gauge*/idea/picture/sense, how well/good,
        to test/check/see/learn, we/i test/check, know how""",
    # Taking it back
    "not": """not/no/never/neither/nor/nothing/none/cannot/cant/dont/doesnt/didnt/isnt/arent/wasnt,
        wont/werent/shouldnt/wouldnt/couldnt/hasnt/havent/nobody/whether/hardly/unlike/unable,
        impossible/misconception/myth/fallacy/mistakenly, rather than, instead of, as opposed to,
        people/often assume*/claim*/believe/think, far from, know/unclear/unsure/see/check/ask if,
        says/tells/say/tell [us/you] little, distinct/different/differs from, tempting/tempted to,
        mistake/wrong/misleading/false/incorrect to, claim/claims/claimed that/its/their/the""",
    "without": "without/lacking/absent/skip/skips/skipped/skipping, in place of",
    "doubt": f"""unknown/uncertain/unclear/untested/unmeasured/unverified/unproven/differ/differs,
        vary/varies/differently, be [quite/very] different, {_SIDE} [it/that] or {_SIDE} [than],
        be/do/perform/score [much/somewhat/slightly] worse/lower/below, need/needs/requires,
        remains/yet/has/needs to be seen/measured/tested/assessed, not [yet] known/measured/tested,
        optimistic/overestimate*/overstate*/inflated/pessimistic/underestimate*/poor/poorly""",
    "retraction": """is/was wrong/misleading/incorrect/false/unjustified/unsupported/invalid,
        is/was a/an [common] mistake/overclaim/misconception, is/was not true/justified/supported,
        does not follow, overclaims/retract*/withdraw*/withdrawn/disregard""",
    # Grammar
    "break": ";/:/—/|, but/however/yet",
    "so": "so/therefore/thus/hence/consequently/accordingly, i e, as a result",
    "opener": "although/though/while/whilst/because/since/if/unless/given/assuming/despite",
    "and": "and/or",
    "that": "that/which/who/where/when/what/how",
    "the": "the/our/my/this/these/those/their/your/his/her/'s",
    "a": "a/an/any/each/every/another/some",
    "preposition": """of/with/by/using/from/via/through/under/in/on/for/to/at/into/per/as,
        after/behind""",
    "it": "it/its/whose",
    "person": "we/i/you/they",
    "audience": """customers/user/users/client/clients/clinicians/doctors/nurses/operators/staff,
        managers/farmers/callers/riders/passengers/buyers/clinics""",
    "is": "is/are/has/have/gets/get/does/do/gives/offers/provides/makes/yields/equals/=",
    "was": "was/were/had/got/gave/did/came/saw/took/ran/obtained/yielded/found, has/have been",
    "filler": """be/been/being/also/then/still/just/only/really/probably/likely/surely/now/very,
        about/around/roughly/approximately/near/nearly/almost, not only/just, no doubt, or so,
        skewed right, right skewed/now, production ready, as expected, same folds/splits/data,
        new model/models/feature/features, continue/continues to, no/not more/less than""",
}
