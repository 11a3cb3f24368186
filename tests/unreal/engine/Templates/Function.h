#pragma once

#include <functional>

template <typename FSignature> using TFunction = std::function<FSignature>;
template <typename FSignature> using TFunctionRef = const std::function<FSignature> &;
