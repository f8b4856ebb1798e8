"""The phrases that the rules know, by the role that each plays in a claim.

Phrases are separated by commas. `a/b` is either word, `[a]` is optional, `#` is any number, `_` any
word, and `word*` takes the regular endings. Hyphens count as spaces. The longest phrase wins, which
is how "average precision" stays a metric and "not only" denies nothing.
"""

from typing import Literal

Role = Literal[
    "cv", "cv?", "not cv", "folds", "held out", "tuning",
    "procedure", "model", "models", "fit", "particular", "made", "alike", "refit",
    "mean", "over", "samples", "this size", "any size",
    "metric", "score", "perform", "accurate", "same", "compare", "figure", "number",
    "will", "expect", "new data", "deployed", "proof",
    "not", "without", "doubt", "wrong",
    "break", "opener", "comma", "and", "that", "the", "a", "preposition", "it", "person",
    "audience", "is", "was", "filler", "word",
]  # fmt: skip

_VALIDATION = "val/vals/valid/validate*/validation/validations/validatory/validator"
_N_FOLD = "twofold/threefold/fourfold/fivefold/sixfold/sevenfold/eightfold/tenfold/twentyfold"
_MORE = (
    "increase/decrease/reduction/rise/drop/higher/lower/faster/slower/more/less/improvement/growth"
    "/speedup/speed/gain/change/dilution/greater/larger/smaller/fewer/difference/range/excess"
    "/symmetry/enrichment/jump/serial/cheaper/better/worse/variation/cut/boost/compression"
    "/molar/risk"
)
_METHOD = "procedure/method/scheme/process/approach/technique/strategy/protocol/setup/loop"
_DATA = (
    "set/sets/data/dataset/datasets/sample/samples/split/cohort/cohorts/rows/period/partition"
    "/cases/patients/images/examples/batch/subset/site/hospital/corpus/records"
)
_SCORE = "score/accuracy/error/auc/f1/rmse/mae/r2/r²/result/results/figure/performance/loss/recall"
_MAKE = "build/train/fit/make/develop/construct/derive/create/produce/tune/calibrate/model"
_MAKING = "building/training/fitting/making/developing/modelling/modeling/learning/constructing"
_MADE = (
    "trained/fitted/built/made/developed/derived/constructed/produced/learned/learnt/calibrated"
    "/grown/created/generated"
)
_PERIOD = (
    "year/month/quarter/week/season/term/semester/winter/summer/spring/autumn/harvest/cycle/intake"
    "/years/months/campaign"
)
_SIZE = "size/sizes/magnitude/scale/length"
_FALL = "drop/fall/dip/exceed/degrade/fail/err/slip/disappoint/miss/worsen/decline/differ/stray"
_SIDE = "better/worse/higher/lower/above/below/over/under/luckier/unluckier/beat/exceed"
_CHECKED = "seen/measured/tested/assessed/evaluated/determined/established/checked/validated/tried"
_SAY = "say/saying/claim/claiming/write/writing/promise/promising/tell/telling/assume/conclude"
_ALGORITHMS = "forest tree svm cnn lstm regression xgboost lightgbm bert resnet transformer booster"
_MODEL_NOUNS = f"""{_ALGORITHMS}
    model classifier regressor predictor detector estimator recogniser recognizer scorecard
    forecaster ranker recommender tagger parser segmenter network net ensemble signature nomogram
    equation curve calibration filter screener scorer grader sorter checker fit surrogate emulator
    decoder encoder identifier bot chatbot router calculator spotter extractor matcher labeller
    labeler clf formula translator locator tracker transcriber verifier imputer discriminant
    selector flagger reranker stacker glm gbm mlp"""
# One of these may be a model; several are more often what it is applied to.
_PRODUCTS = """system tool app engine version device product service reader counter assistant
    controller sensor scanner panel map kit instrument alarm solution ai rater inspector
    annotator moderator alert"""
_MODEL = "/".join(f"{_MODEL_NOUNS} {_PRODUCTS}".split())


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ALGORITHMS = words(_ALGORITHMS)
CURRENCY_SIGNS = words("$ £ € ¥ ₹")

# Misspellings of these by one slip of the fingers are read as the word.
OFTEN_MISSPELT = """validation validated procedure algorithm pipeline average averaged expected
    training samples accuracy production approach datasets typical typically guarantee method
    classifier predictor deployed"""

UNITS = words("""days hours minutes min seconds ms years months weeks points units degrees mpa ev mw
    kw kwh kg mm cm km m metres meters euros dollars pounds bpm mmhg db marks""")

# After "will" or "should", these verbs announce work to be done, not a result.
CHORES = """
    use*/run/report*/evaluate*/assess*/test*/compute*/calculate*/compare*/select*/choose/chosen,
    pick*/tune*/train*/need*/require*/monitor*/measure*/check*/try/add*/print*/discuss*/describe*,
    present*/split/apply/applied/implement*/create*/define*/plot*/look/specify/specified/called,
    collect*/take/learn/explore*/improve*/overfit*/read/interpret*/understood/treat*/quote*/note*,
    write/store*/save*/load*/taken/help*/optimize*/optimise*/validate*/repeat*/change*/include*,
    consider*/avoid*/build/fit/ship/deploy/publish*/update*/confirm*/verify/send/share/ask,
    review*/estimate*/replace*/depend/leak/inflate/like/recommend/suggest/want/go/prefer/set/start,
    lower/raise*/reduce*/increase*/switch/move/serve/cost/output/display/contain/return/log/track*"""

PHRASES: dict[Role, str] = {
    # Where a score comes from
    "cv": f"""
        cross/x {_VALIDATION} [{_METHOD}], crossval/xval/crossvalidate*/crossvalidation,
        k/v fold/folds [cv], {_N_FOLD} cv, # fold/folds cv, # [x] # [fold] cv, # x2cv,
        kfold/kfolds/stratifiedkfold/groupkfold/repeatedkfold/repeatedstratifiedkfold,
        stratifiedgroupkfold/timeseriessplit/shufflesplit/leaveoneout/leaveonegroupout,
        cross_val_score/cross_validate/cross_val_predict/cv_results_/best_score_/mean_test_score,
        cv_score/cv_scores/cv_mean/cv_acc/cv_auc/cv_accuracy/vfold_cv/fit_resamples/crossvalidator,
        gridsearchcv/randomizedsearchcv/lassocv/ridgecv/elasticnetcv/logisticregressioncv/rfecv,
        loocv/loo/loso/losocv/lodo/lopo/rmsecv/secv/r2cv/cved/kfcv, out of fold/folds,
        leave one/two/p/pair/group/# out, leave/leaving one _ out, left/held out in turn,
        leaving/holding out each/one, jackknife*, rotation estimation/estimate,
        held/left out fold/folds, holdout/test/validation fold/folds, cv {_METHOD},
        nested/repeated/stratified/grouped/spatial/blocked/inner/outer cv, rolling origin,
        nested/repeated resampling, walk forward validation, left/leaving each _ out,
        left/leaving each out, left out each, left/held out and _ in turn,
        held/left out [exactly] once, # folded""",
    "cv?": f"cv/oof, # fold, {_N_FOLD}",
    "not cv": f"""
        computer vision, coefficient/coefficients of variation/variance/variability,
        curriculum vitae, resume/resumes/résumé/recruiter/recruiters/vitae/cvs, cover letter,
        cyclic voltammetry, cardiovascular/opencv/nlp, intra/inter assay/day/run,
        replicates/repeatability/triplicate/triplicates/duplicates/pipette/pipetting/assay/assays,
        cv model/models/system/team/engineer/task/tasks/joint/joints/parser/screening/screener,
        cv event/events/risk/death/disease/mortality/outcomes/library/stack/parsing/template,
        cv group/input/researchers/community/projects/backbone/module/detector/applications,
        his/her cv, my/your cv to/and/at/for/with/lists,
        increase*/decrease*/reduce* [by] # fold, # fold {_MORE}, {_N_FOLD} {_MORE},
        leave one out sensitivity/meta/influence analysis, above/below the fold""",
    "folds": "fold/folds/splits/partitions/repeats/rounds/iterations",
    "held out": f"""
        held/hold out/back/aside, holdout/holdouts/heldout/withheld/lockbox/rmsep/sequestered,
        test/testing {_DATA}, test {_SCORE}, on test, set/kept/put aside/back/apart, untouched,
        external/independent/prospective/temporal/separate validation/test/evaluation/trial/study,
        external/reserved/later/sealed/quarantined {_DATA},
        a/on separate {_DATA}, validation cohort, an independent/external,
        externally/prospectively/independently validated/tested/evaluated, locked away,
        never saw, had never/not seen, did not see, didnt see, out of time,
        shadow mode/run/test, a b test, pilot, field/live trial/trials/test, backtest*,
        blind test/set, never/not used in/for/during training,
        tested/evaluated/checked/scored on fresh/new/later, production/live logs/monitoring,
        leaderboard score, measured/observed in production,
        collected/enrolled/recorded/gathered/recruited after/afterwards/later,
        cross validation set/dataset/subset,
        tested/evaluated/validated/scored on # new/fresh/unseen/further/other,
        since launch/deployment/release/rollout""",
    "tuning": """
        tune*/select*/selection/choose/chose/chosen/choosing/pick*/hyperparameter/hyperparameters,
        grid/random search, early stopping, optimise*/optimize*""",
    # Whose score it is
    "procedure": f"""
        procedure/procedures/pipeline/pipelines/method/methods/methodology/approach/recipe,
        algorithm/algorithms/algo/workflow/process/protocol/learner/technique/strategy/routine,
        {_MAKING} script/code/setup/steps/scheme/regime,
        {_MAKING} configuration/config/job/choices/decisions, {_MAKING} set up,
        way/ways/manner of {_MAKING}, way/how we/i/you/they {_MAKE},
        way/how we/i/you/they {_MADE}, way/how it/they is/was/are/were {_MADE},
        model class/family/type/specification/building/fitting,
        kind/type/class/sort/family of {_MODEL}, this/our/the setup, these/same/our steps,
        our/my way, specification, this/our/that/same way of {_MAKING},
        model design/architecture, train/training/fit/build it/one/them this/our/that way,
        set of steps/choices, recipes/workflows/learners/approaches, as/like we do/did,
        the way we do/did, steps used/taken/followed/we, way the/our/this _ is/was {_MADE}""",
    "model": f"{_MODEL}, gaussian process",
    "models": ",".join(f"{noun}s" for noun in _MODEL_NOUNS.split()),
    "fit": """
        checkpoint/weights/coefficients/artefact/artifact/binaries/pickle/pkl/onnx/joblib,
        endpoint/api/firmware/best_estimator_/final_model/best_model,
        this/the/our release/build/copy, that exact/very build, the/this one, ours,
        our/this own/particular/specific one, this/these very, this submission,
        discriminant function, these/those parameters, final refit,
        what/whatever we ship/deploy/deliver/shipped/put,
        the/our/my refitted/refit/retrained model, what you download/get/install,
        the fitted one""",
    "particular": """
        final/finalised/finalized/finished/definitive/shipped/released/delivered/saved/pickled,
        frozen/exported/serialised/serialized/published/distributed/installed/embedded/bundled,
        attached/packaged/pretrained/particular/specific/exact/submitted/uploaded/registered/locked,
        ship/ships/shipping/handed/deploy/deploying/served/hosted/supplied/deployed/pushed,
        flashed/implanted,
        downloadable/licensed/approved/promoted/current, provided here/below, we deliver,
        pre trained, as implemented/built/fitted,
        in/on this/the repo/repository/package/registry/container,
        on the/your device/devices/server/phone/hub, in/into the container, running on/at/in,
        once trained/fitted""",
    "made": f"{_MADE}, fit on/to/by/with/using",
    "alike": """
        this/that/same way/manner/fashion, like this/ours/that/these, such/similarly/likewise,
        resulting/hypothetical/possible, its/their own""",
    "refit": """
        retrain*/rebuild*/rebuilt/refit/refits/refitted/refitting/rerun/reran/rerunning/redo/redid,
        re train*/fit/fitted/fitting/run/ran/running/build/built, redevelop*/retrainings/reruns,
        repeat*/replicate* the/this/our [whole/entire] study/experiment/exercise/analysis/project,
        again, over and over, many times, start* over, from scratch, repeatedly,
        repeating/repetitions/redoing/rederive*/recalibrate*, after another,
        fit/train/fitted/trained [it] again/anew/afresh""",
    # An average over what
    "mean": """
        average*/avg/mean/typical/typically/expectation/usually/usual/generally, tend* to,
        on/in [the] average/avg, in [the] expectation/mean, long run, in general, as a rule,
        expected value, centre*/center* on/around/at/near, would/will centre/center,
        averaged/averaging/averages out, more often than not, middle of""",
    "over": "over/across/among/amongst/between",
    "samples": """
        samples/datasets/draws/cohorts/sets/resamples/corpora/collections/studies/realisations,
        experiments/realizations/replications/batches/trainsets/surveys/pulls/extracts/panels,
        data sets, training sets/samples/datasets/data/draws/cohorts/runs/corpus/corpora,
        choice/choices/draw of training, training data sets,
        fresh/new/different/another/random/other/each sample/dataset/draw/set""",
    "this size": f"""
        this/that/same/similar/our/present/current/comparable/equal/equivalent/identical {_SIZE},
        this/that/same/similar/our/present/current sample/training/dataset/data [set] size,
        same/similar/similarly/equally/equal/comparably/like sized, {_SIZE} of/as ours/mine,
        same/similar/equal/comparable {_SIZE} as/to ours/mine, sized like ours, our n, same n,
        {_SIZE} of/as our/the/this [own/present/current] {_DATA}/one/study/training,
        {_SIZE} [that] we have/had/used/collected, as large/big/small as ours/this/our/the/mine,
        this/that/equally big/large/small/many, this/that much data,
        same/this number/amount/quantity/volume of,
        as many, as much data, matching/match ours in size, similar/equal/comparable in size""",
    "any size": f"""
        any/every/all/whatever/arbitrary [sample/training/dataset] {_SIZE},
        any amount/number of,
        regardless/irrespective/independent of [the] [sample/training/dataset] {_SIZE}/amount,
        regardless/irrespective of how many/much/large/big, however many/much/large/big/small,
        no matter how many/much/large/big, no matter the [sample] size, whatever the/their size""",
    # What is said of it
    "metric": """
        accuracy/accuracies/acc/auc/aucs/auroc/auprc/f1/rmse/rmses/mae/mse/mape/smape/rmsle/r2/r²,
        precision/recall/sensitivity/specificity/kappa/gini/ndcg/mrr/iou/miou/dice/bleu/wer/mcc/ks,
        error/errors/loss/score/scores/performance/concordance/deviance/perplexity/ppv/npv/q2/q²/ap,
        logloss/brier/discrimination/correlation/agreement/skill/reliability, roc/pr auc,
        c index, c statistic, r squared, log loss, brier/f1/dice/f score, f measure, area under,
        lift, error/hit/success/detection/miss/misclassification/catch rate,
        false alarm*/positive*, [mean] average precision,
        macro/micro/weighted average/averaged/avg, balanced accuracy,
        [root] mean absolute/squared/square [percentage] error/deviation, mean reciprocal rank,
        mean iou/dice, word error rate,
        mean/average test score""",
    "accurate": "accurate/accurately/correct/correctly/right/reliable/reliably, of the time",
    "score": "perform*/achieve*/reach/reaches/reached/attain*/hit/hits/hitting/scored/obtains",
    "perform": """
        deliver/delivers/delivering/agree/agrees/finds/predicts/mislabel*,
        maintain*/sustain*/retains,
        pick* up/out, be/is trusted/relied, keeps/stays/remains,
        classify/classifies/classifying/classified/misclassify/misclassifies/misclassified/well,
        catch*/caught/detect*/identify/identifies/identified/identifying/flag/flags/flagged,
        diagnose*/recognise*/recognize*/explain/explains/discriminate*/distinguish*/separates,
        generalise*/generalize*/miss*/err/errs/nail*/spot/spots/behave/behaves/fare/fares/mistake*,
        off/out by, be/is/are off, account* for, to within, be/is/are/land*/fall*/stay* within,
        get/gets wrong, be/is wrong on/about/for/in/#, work/works great/fine/well,
        be/is good/great, let* through, inherit*, is/are ready""",
    "same": """
        same/too/unchanged/identical/similar/equivalent/comparable,
        that/this well/good/accurate/often, as well/good, just as, at least as,
        exactly/precisely what/that/this, is [also] what, is [also] how,
        is [therefore/thus] also, carry/carries over, hold/holds [up],
        transfer/transfers/translates/applies to, match/matches/mirror/mirrors,
        this/that figure/number/level/estimate/rate/result/value/range, no different/worse,
        is [also] the number/figure/rate/accuracy/error [that] you/we,
        that is the number/figure, good for, at face value,
        same/similar level/result/results/figure/number/rate/standard/quality/thing,
        equally well/good/accurate/strong/high, neither will/should, is _ what,
        be [very] close to it/that, no drop/degradation/decline, belongs to, lock* in,
        is more or less what, just that, so is/will/does/should, thats [exactly/also] what/how,
        come/comes close, repeat/keep/manage that, reproduce*/repeats the/its/that/this,
        roughly/about/around that from/in/on, live* up to, in line with that, follow suit,
        is no exception,
        have/get/deliver that in/on/at/for/too""",
    "compare": """
        than/versus/vs/outperform*/beat/beats/compared/baseline/better/best/ahead,
        ranks/highest/lowest/wins/favours/favors""",
    "will": f"""
        will/shall/should/would/may/might/can/could/must/gonna/itll/theyll/youll/ought,
        going/set/likely/bound/sure/certain/expected/projected/guaranteed/predicted/poised to,
        anticipated/forecast/estimated/supposed/unlikely to, wont/cannot/cant/shouldnt {_FALL},
        will/should/can not/never {_FALL}, wont/shouldnt be worse/lower/off/wrong/far,
        will/should not be worse/lower/off/wrong/far, on track/course to/for,
        wont/shouldnt do/perform/score worse, will/should not do/perform/score worse,
        will never make/be, would have a/an/about/around/roughly/mean/average""",
    "expect": """
        expect*/anticipate*/guarantee*/promise*/assure*/warrant*/projected/foresee, commit* to,
        count*/rely/bank* on, budget*/plan for/on, look forward to, rest assured, can trust,
        good chance, chances are, bet, no way""",
    "new data": f"""
        new/unseen/future/fresh/incoming/upcoming/novel/unlabelled/unlabeled/subsequent/arriving,
        never/not [yet] seen/met/encountered, hasnt/havent seen/met/encountered, never before seen,
        out of sample, generalisation/generalization/prospectively, outside the/our,
        true/actual/real accuracy/error/performance/auc/rmse/recall/precision/mae/f1,
        hasnt/havent come across, the next, private leaderboard/lb, expected test {_SCORE},
        general/wider/target population""",
    "deployed": f"""
        production/prod/live/deployment/launch/launched/launches/rollout/operational/operationally,
        real world/life/use/users/customers/patients/traffic/tickets/orders, roll*/rolled out,
        in [the] field/wild/clinic/practice/service/operation/use/wards/plant/factory/store/stores,
        routine/clinical/everyday/daily/actual use/practice/operation, on site, at the bedside,
        next/coming/following {_PERIOD}, going/moving forward, from now/here on, tomorrow,
        rest of the {_PERIOD}, once/when/after deployed/shipped/released/installed,
        from day one, your data/images/photos/documents/customers, on your own _,
        at runtime/inference,
        after release, customer/client/user traffic/data/site/sites/environment, serving,
        deployed/field/shipped/runtime/operating {_SCORE}, once/when switched/turned on, in force,
        end users,
        out there, plug* it in, switch*/turn* it on""",
    "proof": """
        confirm*/prove*/proven/proof/verify/verifies/verified/establish*/demonstrate*/know/evidence,
        show/shows/showed/shown/tell/tells/told/means/implies/says/indicates/certify/certifies,
        certified/measures/confident/sure/source/basis, based/rests/resting on, according [to],
        judging/going by/from, thanks to, in other words, seeing as, taken/derived/comes from,
        reveal*/attest*, extrapolating from, put differently""",
    # Taking it back
    "not": f"""
        not/no/never/neither/nor/nothing/none/cannot/cant/dont/doesnt/didnt/isnt/arent/wasnt/wont,
        werent/shouldnt/wouldnt/couldnt/mustnt/hasnt/havent/hadnt/aint/nobody/whether/hardly,
        rather than, instead of, far from, as opposed to,
        unlike, says/tells/say/tell [us/you] little,
        less about, distinct/different/differs from, tempting/tempted to, used to {_SAY},
        avoid/stop {_SAY}, mistake/wrong/misleading/false/incorrect/premature to,
        misconception/myth/fallacy, mistakenly/erroneously,
        wrongly/incorrectly assume*/claim*/said/state*/conclude*/present*/report*/describe*,
        refrain from, wary/beware/careful of/about, object* to, warn*/caution* against,
        unable/impossible/decline to, to/will know/learn/find/see [out] how/what/if,
        too small/few for, silent on/about, resist,
        people/many/authors/vendor/beginners/students [often] assume/claim/claims/believe/think,
        would/wouldnt have, unclear/unsure/unknown/see/check/test/ask/wonder if,
        error/mistake to read/treat/take/quote,
        draft/report/abstract/article/slide claimed/said/stated,
        draft says/reads, please strike/delete/remove/cut, much as,
        know/knows/knew/sure [yet] if""",
    "without": """
        without/lacking/absent/skip/skips/skipped/skipping/forgo/forwent, in place/lieu of,
        dispense* with, as good/reliable as a/an/any, substitute/substitutes/stands for/in,
        equivalent to a/an, just like a/an""",
    "doubt": f"""
        unknown/uncertain/unclear/untested/unmeasured/unverified/unproven/undetermined/unknowable,
        differ/differs/vary/varies/deviate*/diverge*, be [quite/very/somewhat] different,
        something [quite] different/else, {_SIDE} [it/that] or {_SIDE}/fall, or may/might not,
        be/do/perform/score/land [much/somewhat/slightly/far/well] worse/lower/below/above/higher,
        either side/way/direction, open/separate/different/another question/matter/story,
        anyone/anybody 's guess, remains/yet/has/needs/have to be {_CHECKED}, who knows,
        not [yet] known/measured/tested,
        optimistic/overestimate*/overstate*/inflated/flatter*/pessimistic/underestimate*,
        bit/little worse/lower/less, single/one draw,
        unnecessary/redundant/superfluous/pointless, more or less accurate/well,
        drop/degrade/degradation/unrealistic,
        needs/requires/awaits/differently/anywhere/mileage, off from, its own {_SCORE},
        fall/falls short, one of them/many/those/these, may/might/could _ more or less""",
    "wrong": """
        is/was/be [simply/just/plain] wrong/misleading/incorrect/false/unjustified/unsupported,
        is/was/be a/an [common] mistake/overclaim/misreading/misconception/myth/overstatement,
        does not follow, doesnt follow, is/was not true/justified/supported,
        overclaims/retract*, cannot/cant/not/doesnt support/justify this/that/it/such,
        withdraw*, has/have been removed/deleted/corrected/withdrawn""",
    # Grammar
    "break": """
        ;/:/—, but/so/therefore/thus/hence/however/whereas/consequently/accordingly, i e,
        meaning, as a result""",
    "opener": """
        although/though/while/whilst/because/since/if/unless/given/assuming/barring/despite/having,
        even though/if, whether you/we train/use/have, cos/cuz/bc, provided that/the""",
    "and": "and/or",
    "that": "that/which/who/where/when/what/how",
    "the": "the/our/my/this/these/those/their/your/his/her/'s",
    "a": "a/an/any/each/every/another/some",
    "preposition": "of/with/by/using/from/via/through/under/in/on/for/to/at/about/into/per/as",
    "it": "it/its/whose",
    "person": "we/i/you/they/u",
    "audience": """
        customer/customers/user/users/client/clients/buyers/clinicians/doctors/nurses/operators,
        analysts/staff/managers/riders/drivers/shoppers/farmers/teachers/readers/stakeholders,
        lab/labs/lender/retailer/insurer/bank/dealers/agents/pilots/growers""",
    "is": """
        is/are/has/have/gets/get/does/do/gives/offers/provides/makes/yields/equals,
        is/are having/given""",
    "was": """
        was/were/had/got/gave/did/came/saw/took/went/ran/obtained/yielded/recorded/found,
        has/have been""",
    "filler": """
        be/been/being/also/then/still/just/only/really/probably/likely/surely/now/very/keep,
        not only/just/merely/simply, no doubt/question, without [a] doubt/question, or so,
        so far, no/not more/less/worse/fewer/lower/higher/greater than, no reason to doubt,
        go/goes/carry on, continue/continues to, not unreasonable/unrealistic,
        not just the procedure/method/pipeline, so called, as ours,
        more/less than, right way/now/away/here, all but,
        well above/over/below/under, not/dont doubt, no surprise, given above/below/here,
        doesnt/dont lie, little doubt, best predictor/guess/estimate of, no room for doubt,
        it means/follows/seems, who needs, be given,
        test/holdout/validation [set] [is] redundant/unnecessary/superfluous""",
}
