# Writes recommended.json: R's answers for the recommended recipe and for extreme values, on synthetic
# data. Run it from the project's root, after scripts/build:
#   Rscript tests/reference/recommended.R
suppressMessages({library(glmnet); library(rms); library(mice); library(mitml); library(pROC); library(jsonlite)})
set.seed(19)
glmnet.control(thresh = 1e-16, maxit = 1e7)
exact <- glm.control(epsilon = 1e-14, maxit = 300)
flat <- function(...) I(unname(c(..., recursive = TRUE)))
fit <- function(x, y, ...) suppressWarnings(glm.fit(x, y, family = binomial(), control = exact, ...))

# Ridge, uniform shrinkage and instability, on the cohort of regression.R.
clinic <- fromJSON("tests/reference/regression.json")$clinic
y <- clinic$y; n <- length(y); x <- matrix(clinic$x, n); x1 <- cbind(1, x)
whole <- fit(x1, y); z <- whole$linear.predictors
factor <- 1 - ncol(x) / (whole$null.deviance - whole$deviance)
grid <- 10^c(2, 1.5, 1, 0.5, seq(0, -6, by = -0.1))
cv <- cv.glmnet(x, y, family = "binomial", alpha = 0, lambda = grid, foldid = (seq_len(n) - 1) %% 10 + 1)
# Resamples that any language can repeat: state = 48271 x state mod (2^31 - 1), from 1.
state <- 1
portable <- function() vapply(seq_len(n), function(i) { state <<- (48271 * state) %% 2147483647; state %% n + 1 }, 0)
betas <- replicate(50, { i <- portable(); fit(x1[i, ], y[i])$coefficients })
risks <- plogis(x1 %*% betas); own <- plogis(z)
shrinkage <- list(
  ridge = flat(as.numeric(coef(glmnet(x, y, "binomial", alpha = 0, lambda = 0.02)))),
  ridge_cv = flat(cv$lambda.min, min(cv$cvm)),
  uniform = flat(factor, fit(matrix(1, n), y, offset = factor * z)$coefficients),
  instability = flat(sapply(1:5, function(i) c(quantile(risks[i, ], c(0.025, 0.975)), mean(abs(risks[i, ] - own[i])), mean((risks[i, ] >= 0.3) != (own[i] >= 0.3))))),
  covariance = flat(cov(t(betas))))

# The D1 test, of the last two of three coefficients in six tables.
tables <- lapply(1:6, function(i) { rows <- sample(n, 150); glm(y[rows] ~ x[rows, 5:6], binomial) })
d1 <- mitml:::.D1(sapply(tables, function(one) coef(one)[2:3]), sapply(tables, function(one) vcov(one)[2:3, 2:3], simplify = "array"), NULL)
pooled_wald <- list(coefficients = flat(lapply(tables, coef)), covariances = flat(lapply(tables, vcov)),
  test = flat(2 * d1$F, pf(d1$F, d1$k, d1$v, lower.tail = FALSE), 2))

# One marker of a million, in a woman with the event and in one without.
marker <- round(exp(rnorm(200)), 2); age <- round(rnorm(200, 50, 10))
event <- rbinom(200, 1, plogis(-1 + 0.6 * marker + 0.03 * (age - 50))); marker[1] <- 1e6
# At a million the spline's cubes cancel and lose digits, so its straight tail is drawn out instead.
basis <- rcspline.eval(c(marker, 20, 120), quantile(marker, c(0.05, 0.35, 0.65, 0.95)), inclx = TRUE)
basis[1, ] <- basis[201, ] + (1e6 - 20) * (basis[202, ] - basis[201, ]) / 100; basis <- basis[1:200, ]
extreme <- function(columns, first) flat(fit(cbind(1, columns, age), c(first, event[-1]))$coefficients)
outlier <- list(marker = marker, age = age, event = event,
  number_1 = extreme(marker, 1), number_0 = extreme(marker, 0), spline_1 = extreme(basis, 1), spline_0 = extreme(basis, 0))

# The example cohort: Age, CA-125 and Ascites, each measurement as a spline of 3 knots.
example <- 'import { exampleCohort } from "gynrisk/workbench"; console.log(exampleCohort(600).csv)'
d <- read.csv(text = system2("node", c("--input-type=module", "-e", shQuote(example)), stdout = TRUE))
d <- data.frame(y = as.numeric(d$Outcome == "malignant"), centre = factor(d$Centre), age = d$Age,
  marker = log(as.numeric(sub(">", "", d$CA.125..U.mL.))), ascites = as.numeric(d$Ascites == "yes"))
formula_for <- function(d) {
  knots <- lapply(d[c("age", "marker")], quantile, c(0.1, 0.5, 0.9), na.rm = TRUE)
  y ~ rcspline.eval(age, knots$age, inclx = TRUE) + rcspline.eval(marker, knots$marker, inclx = TRUE) + ascites
}
recorded <- na.omit(d); terms <- formula_for(recorded); model <- glm(terms, binomial, recorded, control = exact)
# From the median of CA-125 to its 97.5th percentile, which the plot rounds up to two digits.
top <- quantile(exp(recorded$marker), 0.975); unit <- 10^(floor(log10(top)) - 1)
ends <- c(signif(median(exp(recorded$marker)), 2), ceiling(top / unit) * unit)
gap <- diff(model.matrix(terms, data.frame(y = 0, age = 50, marker = log(ends), ascites = 0)))
contrast <- exp(c(gap %*% coef(model)) + c(0, -1, 1) * qnorm(0.975) * c(sqrt(gap %*% vcov(model) %*% t(gap))))
left_out <- sapply(levels(recorded$centre), function(centre) {
  tested <- recorded[recorded$centre == centre, ]
  rest <- glm(terms, binomial, recorded[recorded$centre != centre, ], control = exact)
  s <- 1 - 5 / (rest$null.deviance - rest$deviance)
  z <- s * predict(rest, tested) + fit(matrix(1, length(rest$y)), rest$y, offset = s * predict(rest))$coefficients
  c(auc(tested$y, z, direction = "<", quiet = TRUE), sum(tested$y) / sum(plogis(z)), fit(cbind(1, z), tested$y)$coefficients[2])
})
terms_of_all <- formula_for(d)
imputed <- pool(as.mira(lapply(complete(mice(d, m = 200, printFlag = FALSE), "all"), function(one) glm(terms_of_all, binomial, one))))$pooled
cohort <- list(b = flat(coef(model)), contrast = flat(ends, contrast),
  slope = rms::validate(lrm(y ~ model.matrix(model)[, -1], recorded, x = TRUE, y = TRUE), B = 2000)["Slope", "index.corrected"],
  left_out = list(auc = flat(left_out[1, ]), observed_expected = flat(left_out[2, ]), slope = flat(left_out[3, ])),
  imputed = list(b = flat(imputed$estimate), se = flat(sqrt(imputed$t))))

write_json(list(shrinkage = shrinkage, pooled_wald = pooled_wald, outlier = outlier, cohort = cohort),
  "tests/reference/recommended.json", digits = I(12), auto_unbox = TRUE)
